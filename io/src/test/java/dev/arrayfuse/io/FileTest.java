package dev.arrayfuse.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.io.column.Fields;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/// A folder, an allocator that reports leaks, and ways to see a file's rows as JSON Lines.
abstract class FileTest {
  @TempDir Path folder;
  final BufferAllocator allocator = new RootAllocator(64 << 20);

  @AfterEach
  void closeAllocator() {
    allocator.close();
  }

  Path write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  /// Writes rows given as JSON Lines in the format that the name gives.
  Path write(String name, Schema schema, String rows) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    copy(pipe(rows.getBytes(UTF_8), schema), Output.to(file));
    return file;
  }

  Input open(Path... paths) {
    return Input.open(List.of(paths), allocator);
  }

  Input open(Path path, Schema schema) {
    return Input.open(List.of(path), schema, allocator);
  }

  Input pipe(byte[] bytes, @Nullable Schema schema) {
    return Input.open(new ByteArrayInputStream(bytes), "the pipe", schema, allocator);
  }

  /// Closes the input.
  static void copy(Input input, Output.Builder target) throws IOException {
    try (input) {
      copy(input.read(), target);
    }
  }

  static void copy(ArrowReader reader, Output.Builder target) throws IOException {
    try (Output output = target.open(reader.getVectorSchemaRoot().getSchema(), reader)) {
      while (reader.loadNextBatch()) {
        output.write(reader.getVectorSchemaRoot(), reader);
      }
      output.commit();
    }
  }

  /// Closes the input.
  static String rows(Input input) throws IOException {
    try (input) {
      return rows(input.read());
    }
  }

  static String rows(ArrowReader reader) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    copy(reader, Output.to(text, "text").format(Format.JSONL));
    return text.toString(UTF_8);
  }

  /// Closes the input.
  static String ddl(Input input) {
    try (input) {
      return input.schema().getFields().stream()
          .map(field -> field.getName() + " " + Fields.describe(field))
          .collect(Collectors.joining(", "));
    }
  }

  static void assertFails(String condition, Executable action, String... messageParts) {
    FileException error = assertThrows(FileException.class, action);
    assertEquals(condition, error.condition(), error.getMessage());
    assertTrue(error.getMessage().startsWith("[" + condition + "] "), error.getMessage());
    for (String part : messageParts) {
      assertTrue(error.getMessage().contains(part), error.getMessage());
    }
  }
}
