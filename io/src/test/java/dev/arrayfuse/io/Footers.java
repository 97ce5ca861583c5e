package dev.arrayfuse.io;

import dev.arrayfuse.internal.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/// Reads a Parquet file's footer, and changes it to what another writer would have left.
final class Footers {
  private Footers() {}

  static FileMetaData read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return Util.readFileMetaData(new ByteArrayInputStream(bytes, start(bytes), bytes.length));
  }

  static void change(Path file, Consumer<FileMetaData> change) throws IOException {
    FileMetaData footer = read(file);
    change.accept(footer);
    byte[] bytes = Files.readAllBytes(file);
    Bytes changed = new Bytes();
    changed.write(bytes, 0, start(bytes));
    Util.writeFileMetaData(footer, changed);
    changed.writeInt(changed.size() - start(bytes));
    changed.write(bytes, 0, 4);
    Files.write(file, Arrays.copyOf(changed.array(), changed.size()));
  }

  private static int start(byte[] file) {
    return file.length - 8 - Bytes.intAt(file, file.length - 8);
  }
}
