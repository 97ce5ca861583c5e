package dev.arrayfuse.it.fuzz;

import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Any bytes are read or refused, with an inferred schema and with one of every type. What is read
/// can be written again, and no buffer is left.
public final class JsonLinesTarget {
  static final Schema EVERY_TYPE =
      ArrowTypes.schema(
          Ddl.schema(
              """
              a ARRAY<INT>, b BOOLEAN, c TINYINT, d DATE, e DECIMAL(30, 4), f FLOAT, g DOUBLE,
              i INTERVAL DAY TO SECOND, l BIGINT, m MAP<INT, STRING>, n TIMESTAMP_NTZ,
              r STRUCT<x: SMALLINT, y: ARRAY<STRUCT<z: STRING>>>, s STRING, t TIMESTAMP, x BINARY,
              y INTERVAL YEAR TO MONTH
              """));

  private JsonLinesTarget() {}

  static Stream<String> seeds() {
    return Stream.of(
        "{\"a\":[1,null,-3],\"b\":true,\"c\":127}\n{\"a\":[],\"b\":null}\r\n\n{}",
        "{\"e\":12.5e3,\"f\":\"NaN\",\"g\":-1.5E-300,\"l\":9223372036854775807}",
        "{\"d\":\"2024-02-29\",\"t\":\"2024-03-01T10:20:30.123456+05:30\"}",
        "{\"n\":\"2024-03-01 10:20:30\",\"i\":\"PT26H3.5S\",\"y\":\"P1Y2M\"}",
        "{\"m\":{\"1\":\"é\\u00e9\\ud83d\\ude00\\n\",\"2\":null},\"x\":\"AAEC\",\"s\":\"\"}",
        "{\"r\":{\"x\":1,\"y\":[{\"z\":\"a\"},null]}}\n{\"r\":{\"y\":null,\"w\":[[1],[2.5]]}}");
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    copy(input, null);
    copy(input, EVERY_TYPE);
  }

  /// A reader calls a file corrupt whatever is thrown, since that is how the binary formats'
  /// libraries refuse. The JSON code has no such excuse.
  private static boolean hidesABug(FileException refused) {
    return refused.getCause() instanceof RuntimeException cause
        && Arrays.stream(cause.getStackTrace())
            .anyMatch(frame -> frame.getClassName().contains(".io.json."));
  }

  private static void copy(byte[] bytes, @Nullable Schema schema) throws IOException {
    try {
      FileTarget.copy(
          bytes, schema, Output.to(OutputStream.nullOutputStream(), "out").format(Format.JSONL));
    } catch (FileException refused) {
      Refusals.assertClear(refused.condition(), refused);
      if (hidesABug(refused)) {
        throw refused;
      }
    }
  }
}
