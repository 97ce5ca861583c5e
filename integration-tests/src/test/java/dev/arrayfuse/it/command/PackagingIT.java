package dev.arrayfuse.it.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.module.ModuleFinder;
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

  /// The library's own jars and Arrow's, with nothing of the command, the files or the GPU.
  private static final String LIBRARY =
      """
      PATH=$JAVA_HOME/bin:$PATH
      jars=$(ls arrayfuse-*/lib/{arrayfuse-{[0-9],expr,hof,cpu},arrow,jackson,flatbuffers,commons,slf4j}* |
        paste -sd:)
      flags='-XX:TieredStopAtLevel=1 --add-modules=jdk.incubator.vector --sun-misc-unsafe-memory-access=allow'
      """;

  private static final String INCUBATOR =
      "WARNING: Using incubator modules: jdk.incubator.vector\n";

  @TempDir static Path folder;

  @BeforeAll
  static void unpackAndCompileAnExample() throws Exception {
    Script.run(
            folder,
            "set -e; tar xf \"$ROOT/cli/target/arrayfuse-%s.tar.gz\"\n".formatted(VERSION)
                + LIBRARY
                + "javac -J-XX:TieredStopAtLevel=1 -cp $jars -d app \"$ROOT/examples/BatchExample.java\"")
        .assertPrinted("");
  }

  @ParameterizedTest
  @CsvSource({
    "runtime, arrayfuse, dev.arrayfuse, dev/arrayfuse/Projector",
    "io, arrayfuse-io, dev.arrayfuse.io, dev/arrayfuse/io/Input",
    "expr, arrayfuse-expr, dev.arrayfuse.expr, dev/arrayfuse/internal/expr/Expr",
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
                command=$(echo "$PWD"/arrayfuse-*/bin/arrayfuse) && cd /
                echo '{"a":[1,2]}' | "$command" run --input - --select 'transform(a, x -> -x) b' --format jsonl
                """)
            .assertPrinted("{\"b\":[-1,-2]}\n");
    assertTrue(result.err().matches("Wrote 1 row.*\n"), result.err());
  }

  @ParameterizedTest
  @CsvSource({
    "-cp app:$jars --add-opens=java.base/java.nio=ALL-UNNAMED --enable-native-access=ALL-UNNAMED",
    "-cp app -p $jars --add-modules=ALL-MODULE-PATH --enable-native-access=dev.arrayfuse.hof"
        + " --add-opens=java.base/java.nio=org.apache.arrow.memory.core"
  })
  void aProgramRunsOnTheJarsWithOneWarning(String path) throws Exception {
    Script result = Script.run(folder, LIBRARY + "java $flags " + path + " examples.BatchExample");
    assertEquals(INCUBATOR, result.err());
    assertTrue(result.out().contains("-bit SIMD"), result.out());
  }
}
