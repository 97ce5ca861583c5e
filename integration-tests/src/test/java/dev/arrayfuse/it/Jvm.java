package dev.arrayfuse.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// A second JVM on the tests' class path.
public final class Jvm {
  private Jvm() {}

  /// With those flags and the ones that Arrow needs, but without the Vector API.
  public static ProcessBuilder of(Class<?> main, String... flags) {
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--enable-native-access=ALL-UNNAMED",
        "-Dsun.misc.unsafe.memory.access=allow",
        "-Darrayfuse.root=" + System.getProperty("arrayfuse.root"));
    if (JvmFlags.NEEDS_PREVIEW) {
      command.add("--enable-preview");
    }
    Collections.addAll(command, flags);
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), main.getName());
    return new ProcessBuilder(command);
  }

  /// Asserts that a program succeeds, and returns what it prints on either stream.
  public static String run(ProcessBuilder program) throws IOException, InterruptedException {
    Process process = program.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
