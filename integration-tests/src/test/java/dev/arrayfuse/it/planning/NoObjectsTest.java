package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.UserFunction;
import dev.arrayfuse.it.Jvm;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

/// String functions, decimals and a user's function of primitives allocate nothing for each value.
class NoObjectsTest {
  private static final int VALUES = 20_000;

  /// The Vector API allocates until it is compiled, which no test can wait for.
  @Test
  void withScalarLoops() throws IOException, InterruptedException {
    // Some objects go only by escape analysis, which must not depend on how busy the machine is.
    Jvm.run(Jvm.of(NoObjectsTest.class, "-Xbatch"));
  }

  public static void main(String[] arguments) {
    check(
        StringTestsTest.table(VALUES / 20, 20, false),
        Stream.concat(StringTestsTest.ON_THE_DEVICE.stream(), StringTestsTest.BY_ROUTINES.stream())
            .map(test -> "size(filter(a, x -> " + test + "))")
            .toList());
    check(
        StringTestsTest.table(VALUES / 20, 20, false),
        Stream.of(
                "substr(x, 2, 3)",
                "trim(x)",
                "concat(x, '#', s)",
                "replace(x, 'ab', s)",
                "split_part(x, 'b', 2)",
                "split(x, ' ')",
                "string(length(x))",
                "int(x)",
                "double(x)",
                "hash(x)",
                "hex(x)",
                "md5(x)",
                "lower(hex(x))",
                "array_distinct(split(x, 'b'))",
                "sort_array(split(x, 'b'))")
            .map(function -> "transform(a, x -> " + function + ")")
            .toList());
    check(
        DecimalsTest.table(new DecimalsTest.Pair(38, 2, 20, 4), VALUES),
        List.of(
            "round(x * y, 1) > x / y",
            "aggregate(a, y, (s, e) -> CAST(s + e AS DECIMAL(20,4)))",
            "half(k)"));
  }

  private static void check(Table table, List<String> expressions) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    LongToDoubleFunction half = x -> x / 2.0;
    Options options =
        Options.defaults()
            .withBackend(Backend.CPU)
            .withWorkers(1)
            .withAnsi(false)
            .withFunction(
                UserFunction.of(
                    "half", List.of("BIGINT"), "DOUBLE", LongToDoubleFunction.class, half));
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator)) {
      for (String select : expressions) {
        try (Projector projector = Projector.compile(batch.getSchema(), List.of(select), options)) {
          // The smallest object has 16 bytes.
          long bound = 2L * VALUES;
          long least = Long.MAX_VALUE;
          for (int run = 0; run < 500 && least >= bound; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            projector.evaluate(batch, allocator).close();
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
          }
          assertTrue(least < bound, select + " allocates " + least + " bytes");
        }
      }
    }
  }
}
