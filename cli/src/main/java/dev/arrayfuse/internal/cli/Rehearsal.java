package dev.arrayfuse.internal.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;

/// Pipes a few rows through every format. The build runs it once, and the JVM archives the classes
/// that it loaded, which halves the time that later commands take to start.
final class Rehearsal {
  static final String PROPERTY = "arrayfuse.internal.rehearse";

  private static final String ROWS =
      """
      {"id": 1, "name": "one", "a": [1, 2, null], "b": [[0.5], []]}
      {"id": 2, "name": null, "a": null, "b": [[1.5, 2.5]]}
      """;
  private static final String SELECT =
      """
      id, name, transform(a, (x, i) -> x * 2 + i) AS a, filter(b, r -> exists(r, x -> x > 1)) AS b,
      aggregate(a, 0L, (s, x) -> s + coalesce(x, 0)) AS total
      """;

  private Rehearsal() {}

  /// Returns the exit status.
  static int run(PrintStream err, Supplier<BufferAllocator> allocator) {
    byte[] data = ROWS.getBytes(StandardCharsets.UTF_8);
    for (String format : List.of("jsonl", "parquet", "arrows", "arrow", "table")) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      Console console =
          new Console(
              new ByteArrayInputStream(data),
              out,
              new PrintStream(messages, true, StandardCharsets.UTF_8),
              _ -> false,
              null);
      String[] arguments = {"run", "--input", "-", "--select", SELECT, "--format", format};
      int status = CommandRunner.run(console, allocator, arguments);
      if (status != 0) {
        err.writeBytes(messages.toByteArray());
        return status;
      }
      data = out.toByteArray();
    }
    return 0;
  }
}
