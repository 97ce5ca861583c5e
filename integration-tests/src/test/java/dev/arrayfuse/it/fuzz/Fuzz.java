package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Runs Jazzer, which the Maven profile `fuzz` puts on the class path. `docs/testing.md` has the
/// command.
class Fuzz {
  private static final Path FOLDER =
      Path.of(System.getProperty("arrayfuse.root"), "integration-tests/target/fuzz").normalize();

  @Test
  void expressions() throws Exception {
    fuzz(ExpressionTarget.class, ExpressionTarget.seeds(), "dev.arrayfuse.internal.expr.**");
  }

  @Test
  void schemas() throws Exception {
    fuzz(SchemaTarget.class, SchemaTarget.seeds(), "dev.arrayfuse.internal.expr.**");
  }

  @Test
  void jsonLines() throws Exception {
    fuzz(JsonLinesTarget.class, JsonLinesTarget.seeds(), "dev.arrayfuse.internal.io.**");
  }

  /// @param guide the classes whose coverage steers it
  private static void fuzz(Class<?> target, Stream<String> seeds, String guide)
      throws IOException, InterruptedException {
    Path folder = FOLDER.resolve(target.getSimpleName());
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (String seed : seeds.distinct().toList()) {
      Files.writeString(corpus.resolve("seed" + Integer.toHexString(seed.hashCode())), seed);
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-ea",
            "-Darrayfuse.root=" + System.getProperty("arrayfuse.root"),
            "-Darrow.memory.debug.allocator=false",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + target.getName(),
            "--instrumentation_includes=" + guide,
            // These detectors object to what the language is for: patterns that the user writes.
            "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection"
                + ":com.code_intelligence.jazzer.sanitizers.RegexRoadblocks",
            "--custom_hook_includes=" + guide,
            "--keep_going=20",
            "-max_total_time=" + Long.getLong("arrayfuse.fuzz.seconds", 150),
            "-max_len=1024",
            "-timeout=120",
            "-print_final_stats=1",
            corpus.toString()));
    Path log = folder.resolve("log.txt");
    int status =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    List<String> lines = Files.readAllLines(log, ISO_8859_1);
    lines.stream().filter(line -> line.startsWith("stat::")).forEach(System.out::println);
    assertEquals(
        List.of(),
        lines.stream().filter(line -> line.startsWith("== Java")).toList(),
        "see " + log);
    assertEquals(0, status, "see " + log);
  }
}
