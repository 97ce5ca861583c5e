package dev.arrayfuse.internal.io.codec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A codec's native code, which its jar unpacks to a temporary folder and loads from there.
///
/// @param failure why it could not be loaded, or null if it was
record NativeLibrary(String name, String folder, @Nullable Throwable failure) {
  interface Loader {
    void load(Path folder) throws IOException;
  }

  /// @param folderProperty the library's own setting, which wins over `java.io.tmpdir`
  static NativeLibrary load(String name, String folderProperty, Loader loader) {
    String folder = System.getProperty(folderProperty, System.getProperty("java.io.tmpdir"));
    try {
      loader.load(Path.of(folder));
      return new NativeLibrary(name, folder, null);
    } catch (IOException | LinkageError e) {
      return new NativeLibrary(name, folder, e);
    }
  }

  static void checkWritable(Path folder) throws IOException {
    Files.delete(Files.createTempFile(Files.createDirectories(folder), "arrayfuse-", ".tmp"));
  }

  void require() throws IOException {
    if (failure != null) {
      throw new IOException(
          "%s's native library cannot be loaded from the temporary folder %s. Set -Djava.io.tmpdir to a folder that can be written to and allows programs to run"
              .formatted(name, folder),
          failure);
    }
  }
}
