package dev.arrayfuse.internal.perf.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/// A folder that is deleted with all that it holds, also when the JVM is told to stop.
public final class TemporaryFolder implements AutoCloseable {
  private final Path path;
  private final Thread cleaner = new Thread(this::delete, "arrayfuse-perf-cleaner");

  public TemporaryFolder() throws IOException {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  TemporaryFolder(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, "arrayfuse-perf-");
    Runtime.getRuntime().addShutdownHook(cleaner);
  }

  public Path path() {
    return path;
  }

  private void delete() {
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException _) {
      // What is left is only litter, and must not hide a result or an error.
    }
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(cleaner);
    } catch (IllegalStateException _) {
      // The JVM is stopping.
    }
  }
}
