package dev.arrayfuse.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.impl.UnionFixedSizeListWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest extends ShellTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --select transform(a,x->x+id)·b                      | {'b':[2,3,4]} {'b':[6,2]} {'b':null}
          --select id,size(a)·n --select name --limit 1        | {'id':1,'n':3,'name':'één'}
          --select=id --where exists(a,x->x=0)                 | {'id':2}
          --select -id --limit 1                               | {'-id':-1}
          --select id·h --select -h --limit 1                  | {'h':1,'-h':-1}
          --select *·EXCEPT·(a,name) --limit 2                 | {'id':1} {'id':2}
          --select 7·n                                         | {'n':7} {'n':7} {'n':7}
          --select if(true,1,id)·DIV·2·n --limit 1             | {'n':0}
          --select id --limit 0                                | ""
          --select id --where id>:least --param least=1.5      | {'id':2} {'id':3}
          --select :q[id]·v --param q=array(5,6,7) --limit 2   | {'v':6} {'v':7}
          --select round(id/3,:d)·r --param :d=2 --limit 1     | {'r':0.33}
          --select :b·b --param b=1=1 --limit 1                | {'b':true}
          --select id·DIV·0·n --no-ansi --limit 1              | {'n':null}
          --select * --schema id·DOUBLE,a·ARRAY<INT>,name·STRING --limit 1 | {'id':1.0,'a':[1,2,3],'name':'één'}
          --select id --backend REFERENCE --time-zone +1:00 --workers 1 --min-group 0 --no-fallback --limit 1 | {'id':1}
          """)
  void computes(String arguments, String expected) {
    assertEquals(expected, shell.rows(arguments));
  }

  @Test
  void readsTextInTheTimeZoneAndFiltersOnPartitions() throws IOException {
    for (String day : List.of("01", "07")) {
      shell.write(
          "log/at=2024-" + day + "-01 12%3A00%3A00/n=" + day + "/part.jsonl",
          "{\"ts\":[\"2024-07-01T12:00:00\",\"2024-07-01T12:00:00Z\"]}\n");
    }
    Shell.Result result =
        shell.line(
            "run --input ~/log --schema ts·ARRAY<TIMESTAMP> --time-zone Europe/Paris --format jsonl --where n=7·AND·month(at)>1 --select at,transform(ts,t->hour(t))·h");
    assertEquals("{\"at\":\"2024-07-01T10:00:00Z\",\"h\":[12,14]}\n", result.out(), result.err());
  }

  @Test
  void showsTwentyRowsOrTheLimit() throws IOException {
    shell.write("many.jsonl", ids(100));
    Shell.Result result = shell.line("run --input ~/many.jsonl --select id");
    assertTrue(result.out().endsWith("| 19 |\n+----+\nonly showing the first 20 rows\n"));
    assertTrue(result.err().matches("Showed 20 rows; read 100 rows in .*\\R"), result.err());
    assertTrue(
        shell
            .line("run --input ~/many.jsonl --select id --limit 30")
            .out()
            .endsWith("29 |\n+----+\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--format table", "--format jsonl --limit 5"})
  void stopsReadingOnceItHasEnough(String arguments) {
    shell.in = (ids(500_000) + "not JSON\n").getBytes(UTF_8);
    String run = "run --input - --schema id·INT --workers 2 --select id ";
    assertTrue(shell.line(run + arguments).out().contains("4"));
    shell.line(run + "--output /dev/null").assertFailed(1, "MALFORMED_RECORD_IN_PARSING", "500");
  }

  @Test
  void readsOnlyTheColumnsThatItNeeds() throws IOException {
    shell.write("wide.jsonl", "{\"id\":1,\"big\":300}\n");
    shell.line("run --input ~/wide.jsonl --select * --output ~/wide.parquet").out();
    String run = "run --input ~/wide.parquet --schema id·INT,big·TINYINT --format jsonl --select ";
    assertEquals("{\"id\":1}\n", shell.line(run + "*·EXCEPT·(big)").out());
    shell.line(run + "*").assertFailed(1, "SCHEMA_MISMATCH", "big");
  }

  @ParameterizedTest
  @CsvSource({"arrow,zstd", "arrows,lz4", "parquet,gzip", "jsonl,gzip"})
  void pipesEachFormatIntoItself(String format, String compression) {
    String run = "run --input ~/in.jsonl --select * --limit 2 --output - --format " + format;
    byte[] plain = shell.line(run + " --compression none").bytes();
    shell.in = shell.line(run + " --compression " + compression).bytes();
    assertTrue(plain.length != shell.in.length);
    assertEquals(
        Shell.ROWS.lines().limit(2).toList(),
        shell.line("run --input - --select * --format jsonl").out().lines().toList());
  }

  @Test
  void readsSeveralInputsAndFolders() throws IOException {
    shell.write("table/day=1/part.jsonl", "{\"id\":7}\n");
    shell.write("table/_SUCCESS", "");
    shell.write("more.jsonl", "{\"id\":8}\n");
    assertEquals(
        "{'id':3} {'id':8} {'id':8}",
        shell.rows("--input ~/more.jsonl ~/more.jsonl --select id --where id>2"));
    assertEquals(
        "{\"id\":7,\"day\":1}\n",
        shell.line("run --input ~/table --select * --format jsonl").out());
  }

  @Test
  void saysWhatItSkippedAndWhatNoFileHas() throws IOException {
    shell.write("table/part-0.jsonl", "{\"id\":7}\n");
    shell.write("table/part-1.parquet", "");
    Shell.Result result =
        shell.line("run --input ~/table --schema id·INT,later·INT --select * --format jsonl");
    assertEquals("{\"id\":7,\"later\":null}\n", result.out());
    assertTrue(
        result.err().matches(".* no file has `later`.*\\R.*; skipped 1 empty file; .*\\R"),
        result.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,\nsize(a) AS n",
        "id\nsize(a) AS n\n",
        "\uFEFF-- two outputs\r\nid\r\n\r\n-- the length\r\nsize(\r\na)\r\nAS n\r\n",
        "id\n, size(a)\n+ 0 n",
        "id\nsize(a)\n  + 0 n",
      })
  void readsASelectFileInItsPlace(String text) throws IOException {
    shell.write("outputs.sql", text);
    String arguments = "--select 0·first --select-file ~/outputs.sql --select 9·last --limit 1";
    assertEquals("{'first':0,'id':1,'n':3,'last':9}", shell.rows(arguments));
    Files.writeString(folder.resolve("outputs.sql"), text.replace("\uFEFF", ""), UTF_16);
    assertEquals("{'first':0,'id':1,'n':3,'last':9}", shell.rows(arguments));
  }

  @Test
  void keepsFixedSizeListsOnRequest() {
    try (BufferAllocator allocator = new RootAllocator()) {
      FixedSizeListVector vectors = FixedSizeListVector.empty("v", 2, allocator);
      UnionFixedSizeListWriter writer = vectors.getWriter();
      writer.startList();
      writer.writeInt(1);
      writer.writeInt(2);
      writer.endList();
      vectors.setValueCount(1);
      try (VectorSchemaRoot batch = VectorSchemaRoot.of(vectors);
          Output output = Output.to(folder.resolve("v.arrow")).open(batch.getSchema(), null)) {
        output.write(batch, null);
        output.commit();
      }
      shell
          .line(
              "run --input ~/v.arrow --select transform(v,x->-x) --fixed-size-lists --output ~/w.arrow")
          .out();
      try (Input written = Input.open(List.of(folder.resolve("w.arrow")), allocator)) {
        assertEquals(
            new ArrowType.FixedSizeList(2), written.schema().getFields().getFirst().getType());
      }
    }
  }

  static String ids(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(id -> "{\"id\":" + id + "}\n")
        .collect(Collectors.joining());
  }
}
