package dev.arrayfuse.it.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.it.manual.Page;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What is released: the jars, and the archive of the command, unpacked outside the checkout.
@EnabledOnOs(OS.LINUX)
class PackagingIT {
  private static final String VERSION = System.getProperty("arrayfuse.version");

  /// `$library` has nothing of the command, the files or the GPU.
  private static final String JARS =
      """
      set -e
      PATH=$JAVA_HOME/bin:$PATH
      jars() { ls "$@" | paste -sd:; }
      lib=$(echo 'my tools'/arrayfuse-*/lib)
      library=$(jars "$lib"/{arrayfuse-{[0-9],expr,columnar,hof,cpu},arrow,asm,jackson,flatbuffers,commons,slf4j}*)
      modules=$library:$(jars "$lib"/arrayfuse-{io,gpu}*)
      """;

  private static final String INCUBATOR =
      "WARNING: Using incubator modules: jdk.incubator.vector\n";

  @TempDir static Path folder;

  @BeforeAll
  static void unpackAndCompileAModule() throws Exception {
    Files.writeString(
        folder.resolve("module-info.java"),
        """
        module app {
          requires dev.arrayfuse;
          requires dev.arrayfuse.io;
          requires org.apache.arrow.memory.core;
          requires org.apache.arrow.vector;
        }
        """);
    Script.run(
            folder,
            "mkdir 'my tools' && tar xf \"$ROOT/cli/target/arrayfuse-%s.tar.gz\" -C 'my tools'\n"
                    .formatted(VERSION)
                + JARS
                + """
                javac -J-XX:TieredStopAtLevel=1 -p "$modules" -d app module-info.java \\
                  "$ROOT"/examples/{Batch,ParquetStream}Example.java
                """)
        .assertPrinted("");
  }

  @ParameterizedTest
  @CsvSource({
    "runtime, arrayfuse, dev.arrayfuse, dev/arrayfuse/Projector",
    "io, arrayfuse-io, dev.arrayfuse.io, dev/arrayfuse/io/Input",
    "expr, arrayfuse-expr, dev.arrayfuse.expr, dev/arrayfuse/internal/expr/Expr",
    "columnar, arrayfuse-columnar, dev.arrayfuse.columnar, dev/arrayfuse/internal/columnar/Column",
    "hof, arrayfuse-hof, dev.arrayfuse.hof, dev/arrayfuse/internal/hof/ir/Node",
    "cpu-fallback, arrayfuse-cpu-fallback, dev.arrayfuse.cpu, dev/arrayfuse/internal/cpu/CpuEngine",
    "gpu-kernels, arrayfuse-gpu-kernels, dev.arrayfuse.gpu, dev/arrayfuse/internal/gpu/GpuProvider",
    "perf, arrayfuse-perf, dev.arrayfuse.perf, dev/arrayfuse/internal/perf/Perf",
    "cli, arrayfuse-cli, dev.arrayfuse.cli, dev/arrayfuse/internal/cli/Main"
  })
  void aJarHasAModuleNameSourcesAndJavadoc(String module, String artifact, String name, String type)
      throws IOException {
    String stem = "%s/%s/target/%s-%s".formatted(Script.ROOT, module, artifact, VERSION);
    assertTrue(ModuleFinder.of(Path.of(stem + ".jar")).find(name).isPresent(), name);
    try (JarFile sources = new JarFile(stem + "-sources.jar");
        JarFile javadoc = new JarFile(stem + "-javadoc.jar")) {
      assertNotNull(sources.getEntry(type + ".java"));
      assertNotNull(javadoc.getEntry(type + ".html"));
    }
  }

  @Test
  void theUnpackedCommandRunsFromAnyFolderAndWarnsOfNothing() throws Exception {
    Script result =
        Script.run(
                folder,
                """
                command=$(echo "$PWD/my tools"/arrayfuse-*/bin/arrayfuse) && cd /
                echo '{"a":[1,2]}' | "$command" run --input - --select 'transform(a, x -> -x) b' --format jsonl
                """)
            .assertPrinted("{\"b\":[-1,-2]}\n");
    assertTrue(result.err().matches("Wrote 1 row.*\n"), result.err());
  }

  @Test
  void aProgramRunsOnTheLibraryAloneWithOneWarning() throws Exception {
    Script result = java("--add-opens", "-cp \"app:$library\" examples.BatchExample");
    assertTrue(result.out().contains("-bit SIMD"), result.out());
  }

  @Test
  void aModuleRunsWithOneWarning() throws Exception {
    java(
        "--enable-native-access",
        """
        -p "app:$modules" -cp "$(jars "$lib"/{parquet,lwjgl,zstd,snappy,lz4,dec}*)" \\
          -m app/examples.ParquetStreamExample "$ROOT/examples/readings.jsonl" spikes.parquet
        """);
    assertTrue(Files.size(folder.resolve("spikes.parquet")) > 0);
  }

  /// @param firstFlag starts the block of the manual that has the flags
  private static Script java(String firstFlag, String arguments) throws Exception {
    Script result =
        Script.run(
            folder,
            JARS + "java -XX:TieredStopAtLevel=1 " + Page.jvmFlags(firstFlag) + " " + arguments);
    assertEquals(INCUBATOR, result.err());
    assertEquals(0, result.status());
    return result;
  }
}
