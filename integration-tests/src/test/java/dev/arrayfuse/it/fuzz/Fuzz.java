package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Runs Jazzer, which the Maven profile `fuzz` puts on the class path. `docs/testing.md` has the
/// command.
class Fuzz {
  private static final String FILE_CODE =
      "dev.arrayfuse.internal.io.**:dev.arrayfuse.internal.columnar.**";
  private static final int LONGEST_SEED = 8192;
  private static final Path FOLDER =
      Path.of(System.getProperty("arrayfuse.root"), "integration-tests/target/fuzz").normalize();

  @Test
  void expressions() throws Exception {
    fuzz(
        ExpressionTarget.class,
        "expressions",
        bytes(ExpressionTarget.seeds()),
        "dev.arrayfuse.internal.expr.**");
  }

  @Test
  void schemas() throws Exception {
    fuzz(
        SchemaTarget.class,
        "schemas",
        bytes(SchemaTarget.seeds()),
        "dev.arrayfuse.internal.expr.**");
  }

  @Test
  void jsonLines() throws Exception {
    fuzz(
        JsonLinesTarget.class,
        "jsonLines",
        bytes(JsonLinesTarget.seeds()),
        "dev.arrayfuse.internal.io.**");
  }

  @Test
  void csv() throws Exception {
    fuzz(FileTarget.class, "csv", FileTarget.csvSeeds(), "dev.arrayfuse.internal.io.csv.**");
  }

  /// Other writers' files bring the encodings that ours lacks, and pages with no checksum.
  @Test
  void parquet() throws Exception {
    fuzz(
        FileTarget.class,
        "parquet",
        Stream.concat(FileTarget.seeds(Format.PARQUET), publicFiles(".parquet")),
        FILE_CODE);
  }

  @Test
  void arrow() throws Exception {
    fuzz(
        FileTarget.class,
        "arrow",
        Stream.concat(FileTarget.seeds(Format.ARROW, Format.ARROWS), publicFiles(".stream")),
        FILE_CODE);
  }

  private static Stream<byte[]> bytes(Stream<String> texts) {
    return texts.map(text -> text.getBytes(UTF_8));
  }

  private static Stream<byte[]> publicFiles(String suffix) throws IOException {
    Path samples = Path.of(System.getProperty("arrayfuse.root"), "../shared/formats");
    List<byte[]> small = new ArrayList<>();
    try (Stream<Path> all = Files.isDirectory(samples) ? Files.walk(samples) : Stream.empty()) {
      for (Path file : all.filter(path -> path.toString().endsWith(suffix)).toList()) {
        if (Files.size(file) <= LONGEST_SEED) {
          small.add(Files.readAllBytes(file));
        }
      }
    }
    return small.stream();
  }

  /// @param guide the classes whose coverage steers it
  private static void fuzz(Class<?> target, String name, Stream<byte[]> seeds, String guide)
      throws IOException, InterruptedException {
    Path folder = FOLDER.resolve(name);
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    int longest = 1024;
    for (byte[] seed : seeds.toList()) {
      Files.write(corpus.resolve("seed" + Integer.toHexString(Arrays.hashCode(seed))), seed);
      longest = Math.max(longest, seed.length);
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
            "-max_len=" + longest,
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
