package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.backend.DeviceProvider;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class NoDriverTest {
  @TempDir Path vendors;
  @TempDir Path logs;

  static void main() {
    DeviceProvider.Discovery found = new GpuProvider().discover();
    System.out.print(found.devices().size() + " " + found.advice());
  }

  static final class Guess {
    private Guess() {}

    static void main() {
      System.out.print(new GpuProvider().mayHaveGpu());
    }
  }

  @Test
  void withNoDriverNoLibraryIsLoaded() throws IOException, InterruptedException {
    assertOnlyAdvice(discover());
    assertFalse(Files.readString(logs.resolve("classes")).contains("org.lwjgl."));
  }

  @Test
  void aDriverWhoseLibraryIsGoneIsNoError() throws IOException, InterruptedException {
    Files.writeString(vendors.resolve("gone.icd"), "libgone-opencl.so.1\n");
    assertOnlyAdvice(discover());
  }

  @Test
  void poclAloneIsKnownToBeNoGpuWithoutLoadingIt() throws IOException, InterruptedException {
    Files.writeString(vendors.resolve("pocl.icd"), "libpocl.so.2\n");
    assertEquals("false", run(Guess.class));
    assertFalse(Files.readString(logs.resolve("classes")).contains("org.lwjgl."));
    Files.writeString(vendors.resolve("nvidia.icd"), "libnvidia-opencl.so.1\n");
    assertEquals("true", run(Guess.class));
  }

  private static void assertOnlyAdvice(String output) {
    assertTrue(output.startsWith("0 ") && output.contains("pocl-opencl-icd"), output);
    assertEquals(1, output.lines().count(), output);
  }

  private String discover() throws IOException, InterruptedException {
    return run(NoDriverTest.class);
  }

  private String run(Class<?> main) throws IOException, InterruptedException {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-Xlog:class+load:file=" + logs.resolve("classes"),
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    java.environment().clear();
    java.environment().put("OCL_ICD_VENDORS", vendors.toString());
    Process process = java.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
