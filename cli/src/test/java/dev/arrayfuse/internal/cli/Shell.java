package dev.arrayfuse.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Runs the command in this JVM, where a leak fails the test. In an argument, `~` is the folder.
final class Shell {
  static final String ROWS =
      """
      {"id":1,"a":[1,2,3],"name":"één"}
      {"id":2,"a":[4,0],"name":"two"}
      {"id":3,"a":null,"name":null}
      """;

  @SuppressWarnings("ArrayRecordComponent") // Results are never compared.
  record Result(int status, byte[] bytes, String err) {
    /// Standard output, of a command that must have succeeded.
    String out() {
      assertEquals(0, status, err);
      return new String(bytes, UTF_8);
    }

    void assertFailed(int expectedStatus, String condition, String words) {
      assertTrue(err.startsWith("[" + condition + "] ") && err.contains(words), err);
      assertFalse(err.contains("\tat "), err);
      assertEquals(expectedStatus, status, err);
    }
  }

  private final Path folder;
  byte[] in = new byte[0];
  OutputStream redirectedOut;
  boolean onTerminal;

  /// Puts [#ROWS] in `~/in.jsonl`.
  Shell(Path folder) throws IOException {
    this.folder = folder;
    write("in.jsonl", ROWS);
  }

  Result run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(in),
            redirectedOut == null ? out : redirectedOut,
            new PrintStream(err, true, UTF_8),
            _ -> onTerminal,
            null);
    String[] expanded =
        Stream.of(arguments).map(word -> word.replace("~/", folder + "/")).toArray(String[]::new);
    try (BufferAllocator allocator = new RootAllocator()) {
      int status = CommandRunner.run(console, () -> allocator, expanded);
      return new Result(status, out.toByteArray(), err.toString(UTF_8));
    }
  }

  /// Runs a line whose arguments are separated by spaces, with `·` for a space inside one.
  Result line(String line) {
    return run(Stream.of(line.split(" +")).map(w -> w.replace('·', ' ')).toArray(String[]::new));
  }

  /// The rows of `run` over `~/in.jsonl`, as JSON Lines with single quotes on one line.
  String rows(String arguments) {
    return compact(line("run --input ~/in.jsonl --format jsonl " + arguments).out());
  }

  static String compact(String lines) {
    return lines.strip().replace('"', '\'').replace('\n', ' ');
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
