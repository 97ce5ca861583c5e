package dev.arrayfuse.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.perf.engine.TemporaryFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;

/// The training run of the JVM's ahead-of-time cache: small jobs over every format and the common
/// kinds of column. The JVM keeps the classes that they load, already linked, and the profiles of
/// their hot methods, so a later command starts sooner and is optimized without being profiled.
final class Rehearsal {
  static final String PROPERTY = "arrayfuse.internal.rehearse";

  /// Enough for the loops over values to get hot.
  private static final int ROWS = 60_000;

  private static final String COLUMNS =
      """
      id, 'name ' || id % 3000 AS name, if(id % 9 = 0, NULL, id / 8) AS weight,
      transform(sequence(0, int(id % 90)), i -> hash(id, i) % 700) AS ints,
      transform(sequence(1, 40), i -> float(hash(i, id) / 1e9)) AS floats,
      transform(array_repeat(int(id), int(id % 11)), (n, i) ->
        named_struct('code', 'c-' || hash(n, i) % 900, 'n', i - 2, 'x', hash(n + i) % 999 / 4)) AS records
      """;
  private static final String SUMMARIES =
      """
      id, aggregate(ints, 0L, (s, x) -> s + x) AS total, array_min(ints) AS least,
      size(filter(ints, x -> x < 0)) AS below, exists(floats, x -> x > 2) AS high,
      aggregate(floats, 0D, (s, x) -> s + x) AS sum,
      aggregate(records, 0D, (s, r) -> s + r.x * r.n) AS worth
      """;
  private static final String LISTS =
      """
      name, transform(ints, (x, i) -> x * 2 + i) AS moved, filter(ints, x -> x > 5) AS kept,
      transform(filter(records, r -> r.n > 3), r -> upper(r.code)) AS codes
      """;

  /// The input, the select list, the output, and any more arguments.
  private static final List<List<String>> JOBS =
      List.of(
          List.of("ids.jsonl", COLUMNS, "all.parquet"),
          List.of("all.parquet", SUMMARIES, "out.parquet"),
          List.of("all.parquet", LISTS, "out.parquet", "--compression=zstd"),
          List.of("out.parquet", "*", "out.arrow", "--where=size(kept) > 9"),
          List.of("out.arrow", "name, kept", "out.arrows", "--limit=9000"),
          List.of("out.arrows", "*", "out.txt"),
          List.of("all.parquet", "id, name, weight, records", "out.jsonl"),
          List.of("out.jsonl", "id, filter(records, r -> r.x > weight) AS r", "out.parquet"));

  private Rehearsal() {}

  /// Returns the exit status.
  static int run(PrintStream err, Supplier<BufferAllocator> allocator) throws IOException {
    try (TemporaryFolder folder = new TemporaryFolder()) {
      Files.write(
          folder.path().resolve("ids.jsonl"),
          IntStream.range(0, ROWS).mapToObj(id -> "{\"id\": " + id + "}").toList());
      for (List<String> job : JOBS) {
        List<String> arguments = new ArrayList<>(List.of("run", "--select", job.get(1)));
        arguments.add("--input=" + folder.path().resolve(job.get(0)));
        arguments.add("--output=" + folder.path().resolve(job.get(2)));
        arguments.addAll(job.subList(3, job.size()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        Console console =
            new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(messages, true, UTF_8),
                _ -> false,
                null);
        int status = CommandRunner.run(console, allocator, arguments.toArray(String[]::new));
        if (status != 0) {
          err.writeBytes(messages.toByteArray());
          return status;
        }
      }
    }
    return 0;
  }
}
