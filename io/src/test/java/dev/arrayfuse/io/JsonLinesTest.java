package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.DATE;
import static dev.arrayfuse.io.Types.DOUBLE;
import static dev.arrayfuse.io.Types.FLOAT;
import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.STRING;
import static dev.arrayfuse.io.Types.TIMESTAMP;
import static dev.arrayfuse.io.Types.field;
import static dev.arrayfuse.io.Types.one;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class JsonLinesTest extends FileTest {
  private static final String MALFORMED = "MALFORMED_RECORD_IN_PARSING";
  private static final String FIRST = "{\"n\":1.0,\"s\":\"é😀\"}";
  private static final String SECOND = "{\"n\":1.5,\"s\":null}";
  private static final String CLEAN = FIRST + "\n" + SECOND + "\n";
  private static final String MARK = "\ufeff";
  private static final Map<String, Schema> SCHEMAS =
      Map.of(
          "INT", one(INT),
          "FLOAT", one(FLOAT),
          "DOUBLE", one(DOUBLE),
          "STRING", one(STRING),
          "DATE", one(DATE),
          "TIMESTAMP", one(TIMESTAMP),
          "MILLIS", one(new ArrowType.Timestamp(TimeUnit.MILLISECOND, "UTC")),
          "DECIMAL", one(new ArrowType.Decimal(4, 2, 128)),
          "PAIR", one(new ArrowType.FixedSizeList(2), field("item", INT)),
          "REQUIRED", Types.schema(Field.notNullable("v", INT)));

  static List<byte[]> savedForms() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (String line : List.of(FIRST, SECOND)) {
      try (OutputStream gzip = new GZIPOutputStream(members)) {
        gzip.write((line + "\n").getBytes(UTF_8));
      }
    }
    return List.of(
        (MARK + CLEAN).getBytes(UTF_8),
        CLEAN.replace("\n", "\r\n").getBytes(UTF_8),
        CLEAN.replace("\n", "\r").getBytes(UTF_8),
        ("\n".repeat(20) + CLEAN.replace("\n", "\n \t\n")).getBytes(UTF_8),
        CLEAN.strip().getBytes(UTF_8),
        CLEAN.getBytes(UTF_16),
        CLEAN.getBytes(UTF_16LE),
        (MARK + CLEAN).getBytes(UTF_16LE),
        CLEAN.replace("1.0", "1").replace(",\"s\":null", "").getBytes(UTF_8),
        (FIRST + "\n{\"s\":null,\n \"n\":1.5}").getBytes(UTF_8),
        ("[\n" + FIRST + ",\n" + SECOND + "\n]").getBytes(UTF_8),
        members.toByteArray());
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void everySavedFormReadsAsTheCleanFile(byte[] saved) throws IOException {
    assertEquals(CLEAN, rows(open(Files.write(folder.resolve("saved"), saved))));
    assertEquals(CLEAN, rows(pipe(saved, null)));
  }

  private Path column(String values) throws IOException {
    return write("a.jsonl", "{\"v\":" + values.replace(" ; ", "}\n{\"v\":") + "}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 ; null                          | BIGINT          | 1 ; null
          1 ; 1.5 ; -0                      | DOUBLE          | 1.0 ; 1.5 ; -0.0
          1 ; NaN ; "-Infinity"             | DOUBLE          | 1.0 ; "NaN" ; "-Infinity"
          "NaN" ; "a"                       | STRING          | "NaN" ; "a"
          1 ; 18446744073709551616          | DECIMAL(38,0)   | 1 ; 18446744073709551616
          9007199254740993 ; 0.5            | DECIMAL(38,1)   | 9007199254740993.0 ; 0.5
          1234567890123456789.25            | DECIMAL(38,2)   | 1234567890123456789.25
          0.10000000000000000555            | DOUBLE          | 0.1
          100000000000000000000 ; 0.5       | DOUBLE          | 1.0E20 ; 0.5
          [] ; [null] ; [[1]]               | ARRAY<ARRAY<BIGINT>> | [] ; [null] ; [[1]]
          {"a":1} ; {"b":true}              | STRUCT<a: BIGINT, b: BOOLEAN> | {"a":1,"b":null} ; {"a":null,"b":true}
          [1,"n/a"]                         | ARRAY<STRING>   | ["1","n/a"]
          {"a":1} ; [2] ; true ; 1.50       | STRING          | "{\\"a\\":1}" ; "[2]" ; "true" ; "1.50"
          "NaN" ; true                      | STRING          | "NaN" ; "true"
          0.33333333333333333333 ; 1e-40    | DOUBLE          | 0.3333333333333333 ; 1.0E-40
          9007199254740993 ; 1e-40 ; "-INF" | DOUBLE          | 9.007199254740992E15 ; 1.0E-40 ; "-Infinity"
          123456789012345678901234567890123456789 | DOUBLE    | 1.2345678901234568E38
          {"Q":1} ; {"q":0.5} ; {"q":2}     | STRUCT<q: DOUBLE> | {"q":1.0} ; {"q":0.5} ; {"q":2.0}
          null                              | NULL            | null
          """)
  void inferenceLosesNothing(String values, String type, String read) throws IOException {
    String expected = Files.readString(column(read));
    assertEquals("v " + type, ddl(open(column(values))));
    assertEquals(expected, rows(open(column(values))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | 2.0 ; 1e2                     | 2 ; 100
          DECIMAL   | 1 ; "1.5"                     | 1.00 ; 1.50
          FLOAT     | 1.00000017881393421514957     | 1.0000001
          STRING    | 1.50 ; {"a": [1.0, "b"]}      | "1.50" ; "{\\"a\\":[1.0,\\"b\\"]}"
          TIMESTAMP | "2024-01-02 03:04:05" ; "2024-01-02" | "2024-01-02T03:04:05Z" ; "2024-01-02T00:00:00Z"
          TIMESTAMP | "2024-01-02T03:04:05.5+0200"  | "2024-01-02T01:04:05.5Z"
          TIMESTAMP | "2024-01-02T03:04-01:30"      | "2024-01-02T04:34:00Z"
          TIMESTAMP | "2024-01-02T03:04:05.123456789Z" | "2024-01-02T03:04:05.123456Z"
          TIMESTAMP | "1969-12-31 23:59:59.9999999999" | "1969-12-31T23:59:59.999999Z"
          TIMESTAMP | "2024" ; " 2024-2 " ; "2024-1-2T3" | "2024-01-01T00:00:00Z" ; "2024-02-01T00:00:00Z" ; "2024-01-02T03:00:00Z"
          TIMESTAMP | "2024-1-2 3:4:5 Europe/Paris" ; "2024-01-02 03:04:05.PST" | "2024-01-02T02:04:05Z" ; "2024-01-02T11:04:05Z"
          TIMESTAMP | "2024-01-02T03:04:05+1:0" ; "2024-01-02T03:04:05GMT-01:00" | "2024-01-02T02:04:05Z" ; "2024-01-02T04:04:05Z"
          TIMESTAMP | 1704164645                    | "2024-01-02T03:04:05Z"
          DATE      | "2024-1-2" ; "2024-01-02T23:04:05-08:00" ; "2024" | "2024-01-02" ; "2024-01-02" ; "2024-01-01"
          DATE      | "123" ; "2024-01-02GMT"       | "1970-05-04" ; "2024-01-02"
          INT       | 1,"other":{"a":[]}            | 1
          """)
  void aGivenSchemaConvertsExactly(String type, String values, String read) throws IOException {
    String expected = Files.readString(column(read));
    assertEquals(expected, rows(open(column(values), SCHEMAS.get(type))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | 1.5                            | `v`: 1.5 does not fit INT: it would be rounded
          INT       | 2147483648                     | out of range
          INT       | 1e999999999                    | out of range
          INT       | NaN                            | out of range
          INT       | "1"                            | "1" does not fit INT
          INT       | [1]                            | an array does not fit INT
          INT       | 1,"v":2                        | twice
          FLOAT     | 16777217                       | rounded
          FLOAT     | 1e39                           | out of range
          DOUBLE    | 1e-400                         | out of range
          DOUBLE    | 9007199254740993               | rounded
          DECIMAL   | 1.005                          | rounded
          DECIMAL   | 100                            | out of range
          STRING    | "\\ud800"                      | surrogate
          DATE      | "2023-02-29"                   | ISO 8601
          DATE      | "20240102"                     | ISO 8601
          TIMESTAMP | "01/02/2024 03:04"             | ISO 8601
          TIMESTAMP | 1704164645000000               | out of range
          MILLIS    | "2024-01-02T03:04:05.0001Z"    | rounded
          PAIR      | [1,true]                       | `v[1]`: true does not fit INT
          PAIR      | [1,2,3]                        | 3 elements
          REQUIRED  | null                           | cannot be null
          INT       | 1,                             | not valid JSON
          """)
  void aValueThatDoesNotFitIsReported(String type, String value, String reason) throws IOException {
    Path file = write("a.jsonl", "\r\n\r\n{\"v\":" + value + "}");
    assertFails(
        MALFORMED, () -> rows(open(file, SCHEMAS.get(type))), "a.jsonl, line 3, field `v", reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'a':1,'c':1}", "{'c':1,'b':1,'a':1}", "{'c':1}", "{}"})
  void anOddFirstRowDoesNotDecideTheOrder(String first) throws IOException {
    assertEquals(
        "a BIGINT, b BIGINT, c BIGINT",
        ddl(open(write("a.jsonl", first + "{'a':1,'b':1,'c':1}".repeat(2)))));
  }

  @Test
  void aKeyMayHaveAnEscapedSurrogatePair() throws IOException {
    assertEquals("a😀 BIGINT", ddl(open(write("a.jsonl", "{\"a\\ud83d\\ude00\":1}"))));
  }

  @Test
  void anEmptyTimeZoneIsNone() throws IOException {
    Schema schema = one(new ArrowType.Timestamp(TimeUnit.MICROSECOND, ""));
    String row = "{\"v\":\"2024-01-02T03:04:05\"}\n";
    for (String name : List.of("a.arrow", "a.parquet")) {
      Path file = write(name, schema, row);
      assertEquals("v TIMESTAMP_NTZ", ddl(open(file)));
      assertEquals(row, rows(open(file)));
    }
  }

  @Test
  void aLateValueWidensAFileAndIsReportedForAPipe() throws IOException {
    String early = ("{\"v\":1}" + " ".repeat(1000) + "\n").repeat(17_000);
    assertEquals("v DOUBLE", ddl(open(write("a.jsonl", early + "{\"v\":1.5}"))));
    assertEquals("{\"v\":1}\n".repeat(17_000), rows(pipe(early.getBytes(UTF_8), null)));
    for (String late : List.of("{\"v\":1.5}", "{\"w\":1}")) {
      assertFails(
          MALFORMED,
          () -> rows(pipe((early + late).getBytes(UTF_8), null)),
          "the pipe, line 17001, field `" + late.charAt(2),
          "inferred from the start");
    }
  }

  @Test
  void whatIsNoTableIsRefused() {
    assertFails("UNABLE_TO_INFER_SCHEMA", () -> open(write("a.jsonl", "")), "a.jsonl", "empty");
    assertFails("UNABLE_TO_INFER_SCHEMA", () -> open(write("a.jsonl", " \n")), "a.jsonl", "empty");
    assertFails(
        MALFORMED, () -> open(write("a.jsonl", "[1,2]")), "line 1", "must be a JSON object");
    assertFails(MALFORMED, () -> open(column("[".repeat(100_000))), "line 1", "nesting depth");
    assertFails(MALFORMED, () -> open(write("a.jsonl", "[{},\n{}")), "line 2", "truncated");
  }
}
