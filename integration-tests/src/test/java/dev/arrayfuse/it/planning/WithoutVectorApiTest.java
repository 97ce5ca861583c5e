package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WithoutVectorApiTest {
  /// Runs a class's `main` in a JVM that lacks the Vector API, and returns what it prints.
  static String run(Class<?> main) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  @Test
  void theLibraryWorksAndSaysOnceThatItIsSlower() throws IOException, InterruptedException {
    String output = run(WithoutVectorApiTest.class);
    assertEquals(
        1,
        output.lines().filter(line -> line.contains("--add-modules jdk.incubator.vector")).count(),
        output);
    assertTrue(output.contains("CPU (scalar)"), output);
  }

  public static void main(String[] arguments) {
    for (Workload workload : Workload.values()) {
      Agreement.assertOn(
          Agreement.table(40),
          workload.select().stream().map(text -> text.replaceAll("\\bid\\b", "bigint(k)")).toList(),
          Options.defaults());
      try (Projector projector =
          Projector.compile(Rows.SCHEMA, workload.select(), Options.defaults())) {
        System.out.println(projector.explain());
      }
    }
  }
}
