package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.ScanStep;
import dev.arrayfuse.internal.parity.random.Generator;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.Jvm;
import dev.arrayfuse.parity.Parity;
import dev.arrayfuse.parity.RandomCases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What PoCL cannot show: races, stray accesses, and the CUDA spelling. Each check runs when a
/// system property says where its tool is.
class KernelToolsTest {
  private static final String OCLGRIND = "arrayfuse.gpu.oclgrind";
  private static final String NVCC = "arrayfuse.gpu.nvcc";
  private static final int RANDOM_EXPRESSIONS = 100;

  /// An addition or a multiplication with no rounding mode may still be fused by the assembler.
  private static final Pattern INEXACT =
      Pattern.compile(
          "\\b((fma|mad)(\\.\\w+)*|add|sub|mul|\\w+\\.(approx|full|\\w+\\.ftz|ftz))\\.f(32|64)\\b");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {32, 64, 256})
  @EnabledIfSystemProperty(named = OCLGRIND, matches = ".+")
  void oclgrindFindsNoRaceOrStrayAccess(int groupSize) throws IOException, InterruptedException {
    Path log = folder.resolve("oclgrind.log");
    ProcessBuilder java =
        Jvm.of(
            UnderOclgrind.class,
            "-D" + Gpu.GROUP_SIZE + "=" + groupSize,
            "-Darrayfuse.requireDevice=true",
            "-Darrayfuse.internal.gpu.concurrency=1");
    java.environment().put("OCL_ICD_VENDORS", System.getProperty(OCLGRIND));
    java.environment().put("OCLGRIND_LOG", log.toString());
    java.environment().put("OCLGRIND_DATA_RACES", "1");
    java.environment().put("OCLGRIND_UNIFORM_WRITES", "1");
    java.environment().put("OCLGRIND_CHECK_API", "1");
    Jvm.run(java);
    // Oclgrind exits with 0 whatever it finds.
    assertEquals("", Files.readString(log));
  }

  /// The program that Oclgrind watches.
  static final class UnderOclgrind {
    private UnderOclgrind() {}

    static void main() {
      assertTrue(Gpu.device().name().startsWith("Oclgrind"), Gpu.device().name());
      try (BufferAllocator allocator = new RootAllocator();
          VectorSchemaRoot batch = Samples.ragged(150, allocator)) {
        for (List<String> select : Samples.selectLists()) {
          Gpu.assertAgreesWithReference(batch, select, Gpu.ONLY, allocator);
        }
      }
      long seed = Long.getLong(Gpu.GROUP_SIZE);
      Parity parity = Parity.defaults().withBackends(Backend.GPU);
      parity.check(RandomCases.of(seed, RANDOM_EXPRESSIONS)).assertPassed();
      parity.check(RandomCases.failing(seed, 10)).assertPassed();
    }
  }

  @Test
  @EnabledIfSystemProperty(named = NVCC, matches = ".+")
  void nvccCompilesTheKernelsAndFusesNothing() throws IOException, InterruptedException {
    for (List<String> select : Samples.selectLists()) {
      assertExact(ptx(source(Rows.SCHEMA, select, Options.defaults())));
    }
    Recipe recipe = new Recipe(1, RANDOM_EXPRESSIONS, 20, false, Recipe.ALL, true);
    try (BufferAllocator allocator = new RootAllocator()) {
      for (int number : recipe.numbers()) {
        Trial trial = Generator.generate(recipe, number, allocator);
        Schema schema = trial.data().read(allocator, VectorSchemaRoot::getSchema);
        assertExact(ptx(source(schema, trial.select(), trial.options())));
      }
    }
    KernelTarget target = new KernelTarget(256, true);
    assertExact(ptx(ScanStep.source(target)));
    assertExact(ptx(Chore.source(target)));
  }

  @Test
  @EnabledIfSystemProperty(named = NVCC, matches = ".+")
  void plainOperatorsWouldBeFused() throws IOException, InterruptedException {
    String plain =
        source(Rows.SCHEMA, Samples.EVERY_SHAPE, Options.defaults())
            .replace("__dmul_rn(a, b)", "(a * b)")
            .replace("__dadd_rn(a, b)", "(a + b)");
    assertTrue(INEXACT.matcher(ptx(plain)).find());
  }

  private static void assertExact(String ptx) {
    assertTrue(ptx.contains(".entry run_"));
    assertEquals(List.of(), ptx.lines().filter(INEXACT.asPredicate()).toList());
  }

  private static String source(Schema schema, List<String> select, Options options) {
    try (Projector projector =
        Projector.compile(schema, select, options.withBackend(Backend.CPU))) {
      String source = Projectors.kernelSource(projector, Gpu.device());
      assertFalse(source.isEmpty());
      return source;
    }
  }

  /// Compiles a kernel as TornadoVM's CUDA back end does, with the default flags, down to machine
  /// code.
  private String ptx(String source) throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("kernel.cu"), KernelText.WITH_RECEIPTS + source);
    Path ptx = folder.resolve("kernel.ptx");
    String nvcc = System.getProperty(NVCC);
    Jvm.run(new ProcessBuilder(nvcc, "-ptx", file.toString(), "-o", ptx.toString()));
    Jvm.run(new ProcessBuilder(nvcc, "-cubin", ptx.toString(), "-o", file + "bin"));
    return Files.readString(ptx);
  }
}
