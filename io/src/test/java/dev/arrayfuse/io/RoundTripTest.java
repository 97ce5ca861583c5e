package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.DATE;
import static dev.arrayfuse.io.Types.DOUBLE;
import static dev.arrayfuse.io.Types.FLOAT;
import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.LIST;
import static dev.arrayfuse.io.Types.LONG;
import static dev.arrayfuse.io.Types.STRING;
import static dev.arrayfuse.io.Types.STRUCT;
import static dev.arrayfuse.io.Types.TIMESTAMP;
import static dev.arrayfuse.io.Types.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.io.column.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Every type, with its extreme values and nulls, through every format and codec.
final class RoundTripTest extends FileTest {
  private record Case(Field field, List<String> values) {}

  private static final String LONG_TEXT = "'more than twelve bytes: é😀\\n'";
  private static final List<Case> CASES =
      List.of(
          of(ArrowType.Null.INSTANCE, "null"),
          of(ArrowType.Bool.INSTANCE, "true", "false"),
          of(new ArrowType.Int(8, true), "-128", "127"),
          of(new ArrowType.Int(16, false), "0", "65535"),
          of(INT, "-2147483648", "7"),
          of(new ArrowType.Int(32, false), "4294967295", "1"),
          of(LONG, "-9223372036854775808", "9223372036854775807"),
          of(new ArrowType.Int(64, false), "18446744073709551615", "0"),
          of(new ArrowType.FloatingPoint(FloatingPointPrecision.HALF), "1.5", "-65504.0"),
          of(FLOAT, "0.1", "'NaN'", "-0.0", "3.4028235E38"),
          of(DOUBLE, "0.1", "'-Infinity'", "-0.0", "4.9E-324"),
          of(new ArrowType.Decimal(5, 2, 128), "-999.99", "0.10"),
          of(new ArrowType.Decimal(18, 0, 128), "-999999999999999999", "1"),
          of(new ArrowType.Decimal(38, 2, 128), "-" + "9".repeat(36) + ".99", "1.28"),
          of(new ArrowType.Decimal(60, 1, 256), "9".repeat(59) + ".9", "-0.1"),
          of(STRING, "''", LONG_TEXT),
          of(ArrowType.LargeUtf8.INSTANCE, "'a'", LONG_TEXT),
          of(ArrowType.Utf8View.INSTANCE, "'short'", LONG_TEXT),
          of(ArrowType.Binary.INSTANCE, "''", "'AP8='"),
          of(new ArrowType.FixedSizeBinary(2), "'AP8='", "'/wA='"),
          of(DATE, "'0001-01-01'", "'9999-12-31'"),
          of(new ArrowType.Date(DateUnit.MILLISECOND), "'1969-12-31'"),
          of(new ArrowType.Time(TimeUnit.SECOND, 32), "'23:59:59'"),
          of(new ArrowType.Time(TimeUnit.NANOSECOND, 64), "'00:00:00.000000001'"),
          of(TIMESTAMP, "'1969-12-31T23:59:59.999999Z'", "'9999-12-31T00:00:00Z'"),
          of(new ArrowType.Timestamp(TimeUnit.SECOND, "Asia/Tokyo"), "'2024-02-29T01:02:03Z'"),
          of(new ArrowType.Timestamp(TimeUnit.NANOSECOND, null), "'1677-09-21T00:12:43.145224192'"),
          of(new ArrowType.Duration(TimeUnit.MICROSECOND), "'PT-1.5S'", "'PT36H'"),
          of(new ArrowType.Interval(IntervalUnit.YEAR_MONTH), "'P1Y2M'"),
          of(field("", LIST, field("item", INT)), "[]", "[null]", "[1,2,3,4,5,6,7,8,9,null,10]"),
          of(field("", ArrowType.LargeList.INSTANCE, field("item", STRING)), "[]", "['a',null]"),
          of(field("", ArrowType.ListView.INSTANCE, field("item", INT)), "[]", "[1,null]"),
          of(field("", new ArrowType.FixedSizeList(2), field("item", FLOAT)), "[1.0,null]"),
          of(field("", LIST, field("item", LIST, field("item", LONG))), "[[]]", "[null,[1],[2,3]]"),
          of(
              field(
                  "",
                  STRUCT,
                  field("a", LIST, field("item", STRUCT, field("x", INT))),
                  field("b", STRING)),
              "{'a':null,'b':null}",
              "{'a':[null,{'x':null},{'x':1}],'b':'c'}"),
          of(
              Fields.map("", true, field("key", DATE), field("value", LIST, field("item", INT))),
              "{}",
              "{'2020-01-01':[1],'2020-01-02':null}"),
          of(
              Fields.map("", true, field("key", LIST, field("item", INT)), field("value", INT)),
              "[{'key':[1],'value':2}]"));

  static final Schema SCHEMA = allTypes();

  private static Case of(ArrowType type, String... values) {
    return of(field("", type), values);
  }

  private static Case of(Field field, String... values) {
    return new Case(field, List.of(values));
  }

  private static Schema allTypes() {
    List<Field> fields = new ArrayList<>();
    for (Case each : CASES) {
      fields.add(
          new Field("c" + fields.size(), each.field.getFieldType(), each.field.getChildren()));
    }
    return new Schema(fields, Map.of("origin", "test"));
  }

  static String randomRows(int count) {
    Random random = new Random(count);
    StringBuilder rows = new StringBuilder();
    for (int row = 0; row < count; row++) {
      StringJoiner line = new StringJoiner(",", "{", "}\n");
      for (int i = 0; i < CASES.size(); i++) {
        List<String> values = CASES.get(i).values;
        int choice = random.nextInt(values.size() + 1);
        line.add("'c" + i + "':" + (choice < values.size() ? values.get(choice) : "null"));
      }
      rows.append(line);
    }
    return rows.toString().replace('\'', '"');
  }

  @ParameterizedTest
  @CsvSource({
    "ARROW,NONE", "ARROW,LZ4", "ARROW,ZSTD", "ARROWS,NONE", "ARROWS,LZ4", "ARROWS,ZSTD",
    "PARQUET,NONE", "PARQUET,SNAPPY", "PARQUET,GZIP", "PARQUET,LZ4", "PARQUET,ZSTD", "JSONL,NONE",
    "JSONL,GZIP", "JSONL,ZSTD"
  })
  void valuesAndTypesSurviveFilesAndPipes(Format format, Compression compression)
      throws IOException {
    String rows = randomRows(400);
    Path file = folder.resolve("no-extension");
    copy(
        pipe(rows.getBytes(UTF_8), SCHEMA),
        Output.to(file).format(format).compression(compression));
    Schema given = format == Format.JSONL ? SCHEMA : null;
    try (Input input = Input.open(List.of(file), given, allocator)) {
      assertEquals(SCHEMA, input.schema());
      assertEquals(rows, rows(input.read()));
      assertEquals(1.0, input.progress().orElseThrow());
    }
    try (Input input = pipe(Files.readAllBytes(file), given)) {
      assertEquals(rows, rows(input.read()));
      assertTrue(input.progress().isEmpty());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet", "a.jsonl"})
  void noRowsSurvive(String name) throws IOException {
    assertEquals("", rows(open(write(name, SCHEMA, ""), SCHEMA)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet", "a.jsonl"})
  void onlyTheNamedColumnsAreRead(String name) throws IOException {
    String row = "{'c2':1,'c17':'more than twelve bytes','c33':[[4]],'c35':{'2020-01-01':[1]}}\n";
    Path file = write(name, SCHEMA, row.replace('\'', '"').repeat(3));
    try (Input input = open(file, SCHEMA)) {
      assertEquals("{\"c33\":[[4]],\"c2\":1}\n".repeat(3), rows(input.read(List.of("c33", "c2"))));
    }
    try (Input input = pipe(Files.readAllBytes(file), null)) {
      assertFails("COLUMN_NOT_FOUND", () -> input.read(List.of("c")), "`c`");
      assertEquals("{}\n".repeat(3), rows(input.read(List.of())));
    }
  }

  /// A shorter row count leaves rows, and all their elements, beyond the batch's end.
  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.parquet"})
  void onlyTheBatchsRowsAreWritten(String name) throws IOException {
    String rows = randomRows(100);
    try (Input input = pipe(rows.getBytes(UTF_8), SCHEMA);
        Output output = Output.to(folder.resolve(name)).open(SCHEMA, null)) {
      ArrowReader reader = input.read();
      assertTrue(reader.loadNextBatch());
      output.write(
          new VectorSchemaRoot(SCHEMA, reader.getVectorSchemaRoot().getFieldVectors(), 13), null);
      output.commit();
    }
    assertEquals(
        rows.lines().limit(13).toList(), rows(open(folder.resolve(name))).lines().toList());
  }

  @Test
  void arrowJavaReadsOurFile() throws IOException {
    String rows = randomRows(200);
    Path file = write("a.arrow", SCHEMA, rows);
    try (ArrowReader reader = new ArrowFileReader(Files.newByteChannel(file), allocator)) {
      assertEquals(rows, rows(reader));
    }
  }
}
