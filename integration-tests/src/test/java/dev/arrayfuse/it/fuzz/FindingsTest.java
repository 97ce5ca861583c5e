package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Inputs that once broke a target's promise, and their kin. A few seeds keep the targets working.
class FindingsTest {
  static Stream<String> jsonLines() {
    return Stream.concat(
        JsonLinesTarget.seeds(),
        Stream.of(
            "{\"g\":-2.5E-2685474775}",
            "{\"e\":100e2147483647}",
            "{\"t\":\"\\u007f\"}",
            "{\"e\":\"100e2147483647\"}",
            "{\"l\":1000000000000000000000e2147483647}"));
  }

  @ParameterizedTest
  @MethodSource
  void jsonLines(String text) {
    assertDoesNotThrow(() -> JsonLinesTarget.fuzzerTestOneInput(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a INTERVAL", "a STRUCT<`b ``c`: ARRAY<VARIANT>>", "a\u001b INT"})
  void schemas(String text) {
    assertDoesNotThrow(() -> SchemaTarget.fuzzerTestOneInput(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transform(array(1, 2), x -> -x)",
        "CAST('1\u000b2' AS DATE)",
        "regexp_extract('a', '(\u0018', 2)"
      })
  void expressions(String text) {
    assertDoesNotThrow(() -> ExpressionTarget.fuzzerTestOneInput(("\1" + text).getBytes(UTF_8)));
  }

  static Stream<byte[]> files() throws IOException {
    return Stream.concat(
        FileTarget.csvSeeds(), FileTarget.seeds(Format.PARQUET, Format.ARROWS).limit(4));
  }

  @ParameterizedTest
  @MethodSource
  void files(byte[] file) {
    assertDoesNotThrow(() -> FileTarget.fuzzerTestOneInput(file));
  }
}
