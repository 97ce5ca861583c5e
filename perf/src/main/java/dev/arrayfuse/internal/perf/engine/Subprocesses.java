package dev.arrayfuse.internal.perf.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs other programs.
public final class Subprocesses {
  private Subprocesses() {}

  /// The start of a command for this JVM's launcher, which can load ArrayFuse's classes.
  public static List<String> java() {
    String launcher = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return JvmFlags.NEEDS_PREVIEW ? List.of(launcher, "--enable-preview") : List.of(launcher);
  }

  /// All that the program prints, on either stream. It raises [#failure] unless that exits with 0.
  public static String output(ProcessBuilder command) throws IOException {
    String name = command.command().getFirst();
    Process process;
    try {
      process = command.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw failure(e.getMessage() + ".", e);
    }
    try {
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.waitFor();
      if (status != 0) {
        throw failure("%s exited with %s:\n%s".formatted(name, status, output.strip()), null);
      }
      return output;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while " + name + " ran");
    } finally {
      process.destroy();
    }
  }

  /// The error for a peer that cannot be started, or that fails.
  public static ArrayFuseException failure(String message, @Nullable Throwable cause) {
    return new ArrayFuseException("PEER_FAILED", message, cause);
  }
}
