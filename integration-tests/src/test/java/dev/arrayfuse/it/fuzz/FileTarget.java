package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.io.Compression;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A Parquet, Arrow or CSV file with any damage is read or refused. What is read can be written
/// again, and no buffer is left.
public final class FileTarget {
  private FileTarget() {}

  static Stream<byte[]> csvSeeds() {
    return Stream.of(
            "a,b,c\n1,2.5,x\n007,,\"y\"\"\n\"\n",
            "Title\n\nn;d;t\n1.234,5;31.01.2024;true\n(2,00);1-Feb-2024 3:04 PM;FALSE\n",
            "sep=|\na|g|r\n[1,2]|$1e3|{\"x\":1}\n")
        .map(text -> text.getBytes(UTF_8));
  }

  /// Each column alone, so that a change is more likely to hit its data.
  static Stream<byte[]> seeds(Format... formats) throws IOException {
    byte[] rows =
        JsonLinesTarget.seeds()
            .collect(Collectors.joining("\n"))
            .concat("\n")
            .repeat(9)
            .getBytes(UTF_8);
    Stream.Builder<byte[]> seeds = Stream.builder();
    for (Format format : formats) {
      for (Field column : JsonLinesTarget.EVERY_TYPE.getFields()) {
        for (Compression codec : List.of(Compression.NONE, Compression.ZSTD)) {
          ByteArrayOutputStream file = new ByteArrayOutputStream();
          copy(
              rows,
              new Schema(List.of(column)),
              Output.to(file, "seed").format(format).compression(codec));
          seeds.add(file.toByteArray());
        }
      }
    }
    return seeds.build();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    for (Format format : List.of(Format.JSONL, Format.PARQUET)) {
      try {
        copy(input, null, Output.to(OutputStream.nullOutputStream(), "out").format(format));
      } catch (FileException refused) {
        Refusals.assertClear(refused.condition(), refused);
      }
    }
  }

  /// It stops early, since a few bytes can stand for billions of nulls.
  static void copy(byte[] bytes, @Nullable Schema schema, Output.Builder target)
      throws IOException {
    try (BufferAllocator allocator = new RootAllocator(1 << 26);
        Input input =
            Input.from(new ByteArrayInputStream(bytes), "in")
                .schema(schema)
                .workers(1)
                .open(allocator);
        ArrowReader rows = input.read();
        Output output = target.workers(1).open(input.schema(), rows)) {
      output.writeAll(rows, 10_000);
      output.commit();
    }
  }
}
