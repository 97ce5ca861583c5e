package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.DOUBLE;
import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.LIST;
import static dev.arrayfuse.io.Types.LONG;
import static dev.arrayfuse.io.Types.STRING;
import static dev.arrayfuse.io.Types.STRUCT;
import static dev.arrayfuse.io.Types.field;
import static dev.arrayfuse.io.Types.one;
import static dev.arrayfuse.io.Types.schema;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SeveralFilesTest extends FileTest {
  @Test
  void aFolderIsReadAsSparkWritesIt() throws IOException {
    Path first = write("dt=2024-01-02/k=a%2Fb%3D%C3%A9/part-0.parquet", one(INT), "{\"v\":1}");
    Path second = write("dt=__HIVE_DEFAULT_PARTITION__/k=7%/part-0.parquet", one(INT), "{\"v\":2}");
    write("_SUCCESS", "");
    write("_temporary/0/part-1.parquet", "junk");
    write("dt=2024-01-02/.part-0.parquet.crc", "junk");
    assertEquals("v INT, dt DATE, k STRING", ddl(open(folder)));
    try (Input input = open(folder)) {
      assertEquals(List.of(first, second), input.files());
      assertEquals(
          """
          {"v":1,"dt":"2024-01-02","k":"a/b=é"}
          {"v":2,"dt":null,"k":"7%"}
          """,
          rows(input.read()));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;-02                                | INT
          1;3000000000                         | BIGINT
          1;99999999999999999999               | DECIMAL(20,0)
          1;1.5                                | DOUBLE
          3000000000;1.5                       | STRING
          2024-01-02;2024-01-02 03%3A04%3A05   | TIMESTAMP
          2024-13-45                           | STRING
          1;2024-01-02                         | STRING
          true                                 | STRING
          __HIVE_DEFAULT_PARTITION__           | NULL
          """)
  void partitionTypesAreInferred(String values, String type) throws IOException {
    for (String value : values.split(";", -1)) {
      write("p=" + value + "/a.json", "{\"v\":1}");
    }
    assertEquals("v BIGINT, p " + type, ddl(open(folder)));
  }

  @Test
  void aGivenSchemaTypesPartitions() throws IOException {
    write("p=007/q=1/a.json", "{\"v\":1}");
    assertEquals(
        "{\"p\":\"007\",\"v\":1,\"q\":1}\n",
        rows(open(folder, schema(field("p", STRING), field("v", INT)))));
  }

  @Test
  void foldersThatAreNoTableAreRefused() throws IOException {
    assertFails("UNABLE_TO_INFER_SCHEMA", () -> open(folder), "no data files");
    write("p=1/a.json", "{}");
    write("q=1/a.json", "{}");
    assertFails("CONFLICTING_PARTITION_COLUMN_NAMES", () -> open(folder), "[p]", "[q]");
    Files.createSymbolicLink(folder.resolve("loop"), folder);
    assertFails("FAILED_READ_FILE", () -> open(folder), "loop");
  }

  @Test
  void jsonFilesShareOneInferredSchema() throws IOException {
    write("a.json", "{\"v\":1}");
    write("b.json", "");
    write("c.json", "{\"v\":0.5,\"w\":true}");
    assertEquals("{\"v\":1.0,\"w\":null}\n{\"v\":0.5,\"w\":true}\n", rows(open(folder)));
  }

  @Test
  void schemasAreMergedByName() throws IOException {
    write(
        "a.parquet",
        schema(field("xs", LIST, field("item", INT)), field("s", STRUCT, field("a", INT))),
        "{\"xs\":[1],\"s\":{\"a\":2}}");
    write(
        "b.arrow",
        schema(field("s", STRUCT, field("b", STRING)), field("xs", LIST, field("e", LONG))),
        "{\"xs\":[3000000000],\"s\":{\"b\":\"c\"}}");
    write("c.jsonl", "{\"new\":1}");
    assertEquals("xs ARRAY<BIGINT>, s STRUCT<a: INT, b: STRING>, new BIGINT", ddl(open(folder)));
    assertEquals(
        """
        {"xs":[1],"s":{"a":2,"b":null},"new":null}
        {"xs":[3000000000],"s":{"a":null,"b":"c"},"new":null}
        {"xs":null,"s":null,"new":1}
        """,
        rows(open(folder)));
  }

  @Test
  void typesThatClashFailOnlyWhenTheyAreRead() throws IOException {
    write("a.parquet", schema(field("id", INT), field("v", INT)), "{'id':1,'v':1}");
    write("b.parquet", schema(field("id", INT), field("v", STRING)), "{'id':2,'v':'x'}");
    try (Input input = open(folder)) {
      assertFails("CANNOT_MERGE_SCHEMAS", input::read, "`v`", "INT", "a.parquet", "b.parquet");
      assertEquals("{\"id\":1}\n{\"id\":2}\n", rows(input.read(List.of("id"))));
    }
    try (Input input = open(folder, schema(field("id", INT), field("v", INT)))) {
      assertFails("SCHEMA_MISMATCH", input::read, "`v`", "b.parquet");
      assertEquals("{\"id\":1}\n{\"id\":2}\n", rows(input.read(List.of("id"))));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "jsonl"})
  void namesMatchWithoutRegardToCase(String format) throws IOException {
    write("Day=1/a." + format, lines("lines", "qty"), "{'lines':[{'qty':1}]}");
    write("day=2/b." + format, lines("LINES", "Qty"), "{'LINES':[{'Qty':2}]}");
    String rows =
        "{'lines':[{'qty':1}],'Day':1}\n{'lines':[{'qty':2}],'Day':2}\n".replace('\'', '"');
    assertEquals(rows, rows(open(folder)));
    assertEquals(
        rows.replace("lines", "Lines").replace("qty", "QTY").replace("Day", "DAY"),
        rows(
            open(folder, schema(lines("Lines", "QTY").getFields().getFirst(), field("DAY", INT)))));
  }

  private static Schema lines(String column, String member) {
    return schema(field(column, LIST, field("item", STRUCT, field(member, INT))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl"})
  void anExactMatchWins(String format) throws IOException {
    Path both = write("a." + format, schema(field("ab", INT), field("Ab", INT)), "{'ab':1,'Ab':2}");
    write("b." + format, schema(field("ab", INT)), "{'ab':3}");
    try (Input input = open(folder)) {
      assertEquals("{\"Ab\":2}\n{\"Ab\":null}\n", rows(input.read(List.of("Ab"))));
    }
    assertEquals("{\"Ab\":2}\n", rows(open(both, schema(field("Ab", INT)))));
    assertFails(
        format.equals("jsonl") ? "MALFORMED_RECORD_IN_PARSING" : "COLUMN_ALREADY_EXISTS",
        () -> rows(open(both, schema(field("AB", INT)))),
        both.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.parquet", "a.jsonl"})
  void aColumnThatNoFileHasIsNullAndNamed(String name) throws IOException {
    Path file = write(name, one(INT), "{'v':1}");
    try (Input input = open(file, schema(field("V", INT), field("w", INT)))) {
      assertEquals("{\"V\":1,\"w\":null}\n", rows(input.read()));
      assertEquals(List.of("w"), input.missingColumns());
    }
  }

  @Test
  void aGivenSchemaIsCheckedAgainstTypedFiles() throws IOException {
    Path file =
        write(
            "a.parquet", schema(field("u", INT), field("v", LONG)), "{\"v\":1}{\"v\":3000000000}");
    assertEquals("{\"v\":1.0}\n{\"v\":3.0E9}\n", rows(open(file, one(DOUBLE))));
    assertFails("SCHEMA_MISMATCH", () -> rows(open(file, one(INT))), "a.parquet, row 2", "range");
    assertFails("SCHEMA_MISMATCH", () -> rows(open(file, one(STRING))), "BIGINT", "STRING");
  }

  @Test
  void progressGrowsThroughTheFiles() throws IOException {
    for (int i = 0; i < 4; i++) {
      write(i + ".parquet", one(INT), "{\"v\":1}");
    }
    try (Input input = open(folder)) {
      assertEquals(0, input.progress().orElseThrow());
      ArrowReader reader = input.read();
      for (int i = 1; i <= 4; i++) {
        assertTrue(reader.loadNextBatch());
        assertEquals(i / 4.0, input.progress().orElseThrow());
      }
    }
  }

  @Test
  void anOutputThatIsAnInputIsRefused() throws IOException {
    Path file = write("in/p=1/a.json", "{\"v\":1}");
    Path in = folder.resolve("in");
    try (Input input = open(in)) {
      for (Path output :
          List.of(
              file,
              in.resolve("p=1/../new.json"),
              Files.createLink(folder.resolve("hard"), file),
              Files.createSymbolicLink(folder.resolve("soft"), file),
              Files.createSymbolicLink(folder.resolve("dangling"), in.resolve("new.json")),
              Files.createSymbolicLink(folder.resolve("alias"), in).resolve("new.json"))) {
        assertFails(
            "UNSUPPORTED_OVERWRITE.PATH",
            () -> input.checkNotOverwrittenBy(output),
            output.toString());
      }
      input.checkNotOverwrittenBy(folder.resolve("in.json"));
      input.checkNotOverwrittenBy(in.resolve("_skipped.json"));
    }
  }
}
