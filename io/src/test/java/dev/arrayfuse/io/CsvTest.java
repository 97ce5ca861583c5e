package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.*;
import static java.nio.charset.StandardCharsets.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class CsvTest extends FileTest {
  private static final String MALFORMED = "MALFORMED_RECORD_IN_PARSING";
  private static final String CLEAN = "sku,price,day\n007,1234.5,2024-01-31\né,-2,2024-02-01\n";
  private static final String ROWS =
      """
      {"sku":"007","price":1234.5,"day":"2024-01-31"}
      {"sku":"é","price":-2.0,"day":"2024-02-01"}
      """;

  static Stream<String> savedForms() {
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", ", "),
        CLEAN.replace(',', ';').replace('.', ','),
        "sep=;\n" + CLEAN.replace(',', ';'),
        "Price list\n\n" + CLEAN,
        "Price list,,\n,,\n" + CLEAN + ",,\n\n",
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\né", "\n\nsku,price,day\né"),
        CLEAN.replace("1234.5", "\"1,234.50\""),
        CLEAN.replace("1234.5", "$1234.5").replace(",-2,", ",(2.00),"),
        CLEAN.replace("2024-01-31", "31.01.2024").replace("2024-02-01", "01.02.2024"),
        CLEAN.replace("2024-01-31", "1/31/2024").replace("2024-02-01", "2/1/2024"),
        CLEAN.replace("2024-01-31", "31-Jan-2024").replace("2024-02-01", "\"February 1, 2024\""));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void everySavedFormReadsAsTheCleanFile(String text) throws IOException {
    assertEquals(ROWS, rows(open(write("a.csv", text))));
    assertEquals(ROWS, rows(pipe(text.getBytes(UTF_8), null)));
  }

  @Test
  void utf16IsReadAndAnotherEncodingIsNamed() throws IOException {
    Path file = folder.resolve("a.csv");
    assertEquals(ROWS, rows(open(Files.write(file, CLEAN.getBytes(UTF_16)))));
    Files.write(file, CLEAN.getBytes(ISO_8859_1));
    assertFails("FAILED_READ_FILE", () -> rows(open(file)), "a.csv", "not UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      1 -2                         # BIGINT
      1 99999999999999999999       # DECIMAL(38,0)
      1 2.5                        # DOUBLE
      1 0.12345678901234567890123  # DECIMAL(38,23)
      1 007                        # STRING
      1 +4930123                   # STRING
      $1 €2                        # STRING
      TRUE false                   # BOOLEAN
      2024-01-02 2024-01-02T03:04  # TIMESTAMP
      1 n/a                        # STRING
      """)
  void infersTheTypeThatLosesNothing(String cells, String type) throws IOException {
    assertEquals("v " + type, ddl(open(write("a.csv", "v\n" + cells.replace(' ', '\n')))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      a,d~1,01/02/2024             # line 2 # day or its month first
      a,d~1,01/02/24               # line 2 # century
      a;n~x;1,234                  # line 2 # separator of thousands
      a,b~1,2~3,4,5~6,7            # line 3 # this row has 3
      a,b~1,2~3,"4                 # line 3 # not closed
      1,2~3,4                      # line 1 # looks like values
      a,b~kg,cm~1,2                # line 2 # second header
      a,b~x,1~Total,1              # line 3 # total
      """)
  void whatIsInDoubtIsNamed(String lines, String line, String cause) throws IOException {
    Path file = write("a.csv", lines.replace('~', '\n'));
    assertFails(MALFORMED, () -> rows(open(file)), "a.csv", line, cause);
  }

  @Test
  void aGivenSchemaMatchesNamesOrStandsInForTheHeader() throws IOException {
    Schema given = schema(field("n", INT), field("a", LIST, field("element", INT)));
    String expected = "{\"n\":7,\"a\":[1,2]}\n{\"n\":null,\"a\":null}\n";
    assertEquals(expected, rows(open(write("a.csv", "A,x,N\n\"[1,2]\",y,007\n,z,\n"), given)));
    assertEquals("{\"n\":7,\"a\":[]}\n", rows(open(write("b.csv", "7,[]\n"), given)));
  }

  @Test
  void theFilesOfAFolderShareTheirTypesAndTheirWayOfWritingDates() throws IOException {
    write("in/1.csv", "n,d\n1,01/02/2024\n");
    write("in/2.csv", "D;N\n13/02/2024;2,5\n".replace(',', '.'));
    assertEquals(
        "{\"n\":1.0,\"d\":\"2024-02-01\"}\n{\"n\":2.5,\"d\":\"2024-02-13\"}\n",
        rows(open(folder.resolve("in"))));
  }

  @Test
  void badRecordsAreHandedOverWithTheirLines() throws IOException {
    List<String> bad = new ArrayList<>();
    Input input =
        Input.from(List.of(write("a.csv", "s,n\n\"a\nb\",1\nc,x\nd,2,3\ne,4\n")))
            .schema(schema(field("s", STRING), field("n", INT)))
            .rejects(record -> bad.add(record.line() + " " + record.text()))
            .open(allocator);
    assertEquals("{\"s\":\"a\\nb\",\"n\":1}\n{\"s\":\"e\",\"n\":4}\n", rows(input));
    assertEquals(List.of("4 c,x", "5 d,2,3"), bad);
  }
}
