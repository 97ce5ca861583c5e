package dev.arrayfuse.it.safety;

import static java.util.stream.Collectors.joining;

import com.sun.management.ThreadMXBean;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// SQL as programs write it, at any size. `main` prints what ten times the usual size costs.
enum Generated {
  OUTPUTS(2_000),
  SUM(5_000),
  CASE(1_000),
  IN(100_000),
  IN_STRINGS(100_000),
  DISJUNCTION(1_000),
  NESTED_IFS(1_000),
  CONCATS(2_000),
  FIELDS(1_000),
  CHAINED_LAMBDAS(1_000),
  CHAINED_ZIPS(100),
  ALIASES_USED_TWICE(500),
  GUARDED_ALIASES_USED_TWICE(100),
  GUARDED_OPERANDS_USED_TWICE(100);

  static final Options FUSED =
      Options.defaults().withBackend(Backend.CPU).withFallback(false).withWorkers(1);

  private static final Table TABLE =
      new Table(
          Ddl.schema("k INT, a ARRAY<INT>, b ARRAY<INT>, s STRING"),
          List.of(List.of(2, List.of(1, 2, 3), List.of(4, 5), Text.of("k7"))));

  final int usualSize;

  Generated(int usualSize) {
    this.usualSize = usualSize;
  }

  String text(int size) {
    return switch (this) {
      case OUTPUTS -> list(size, ", ", i -> "transform(a, x -> x + " + i + ") AS c" + i);
      case SUM -> "transform(a, x -> " + list(size, " + ", i -> "x * " + i + "L") + ")";
      case CASE ->
          "transform(a, x -> CASE "
              + list(size, " ", i -> "WHEN x * k = " + i + " THEN x + " + i)
              + " END)";
      case IN -> "filter(a, x -> x IN (" + list(size, ",", i -> "" + 3 * i) + "))";
      case IN_STRINGS -> "s IN (" + list(size, ",", i -> "'k" + i + "'") + ")";
      case DISJUNCTION ->
          "filter(a, x -> " + list(size, " OR ", i -> "x > " + i + " AND k = " + i) + ")";
      case NESTED_IFS ->
          "transform(a, x -> "
              + list(size, "", i -> "IF(x = " + i + ", k, ")
              + "0"
              + ")".repeat(size + 1);
      case CONCATS ->
          "transform(a, x -> " + list(size, " || ", i -> "x || '" + "-".repeat(100) + "'") + ")";
      case FIELDS ->
          "struct("
              + list(size, ", ", i -> "k + " + i)
              + ") AS w, "
              + list(size, ", ", i -> "w.col" + i);
      case CHAINED_LAMBDAS -> nested(size, "transform(", "a", ", x -> x + 1)");
      case CHAINED_ZIPS -> nested(size, "zip_with(", "a", ", b, (x, y) -> x + y)");
      case ALIASES_USED_TWICE -> aliases(size, "a", "zip_with(@, @, (x, y) -> x ^ (y >> 1))");
      case GUARDED_ALIASES_USED_TWICE ->
          aliases(size, "k", "if(@ % 2 = 0, size(sequence(0, @)), size(array_repeat(0, @)) - 1)");
      case GUARDED_OPERANDS_USED_TWICE -> nested(size, "nullif(size(sequence(1, ", "k", ")), 0)");
    };
  }

  static String list(int count, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(1, count).mapToObj(part).collect(joining(separator));
  }

  static String nested(int depth, String before, String inmost, String after) {
    return before.repeat(depth) + inmost + after.repeat(depth);
  }

  /// In `next`, an `@` is the output before.
  static String aliases(int count, String first, String next) {
    return first
        + " AS w0, "
        + list(count, ", ", i -> next.replace("@", "w" + (i - 1)) + " AS w" + i);
  }

  /// The outputs for one row, in which `k` is 2, `a` is `[1, 2, 3]` and `b` is `[4, 5]`.
  static List<Object> evaluate(List<String> select, Options options) {
    try (BufferAllocator allocator = new RootAllocator(1L << 30);
        VectorSchemaRoot batch = Batches.build(TABLE, allocator);
        Projector projector = Projector.compile(batch.getSchema(), select, options);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Batches.rows(result).getFirst();
    }
  }

  /// The heap that all threads have allocated so far. Unlike time, it repeats from run to run.
  static long allocatedBytes() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getTotalThreadAllocatedBytes();
  }

  private record Cost(double seconds, double mebibytes) {}

  private Cost cost(int size) {
    List<String> select = List.of(text(size));
    long bytes = allocatedBytes();
    long nanos = processorNanos();
    var _ = evaluate(select, FUSED);
    return new Cost((processorNanos() - nanos) / 1e9, (allocatedBytes() - bytes) / 0x1p20);
  }

  static long processorNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }

  /// Takes the names of the shapes to measure.
  public static void main(String[] names) {
    for (String name : names) {
      Generated shape = valueOf(name);
      var _ = shape.cost(shape.usualSize);
      Cost usual = shape.cost(shape.usualSize);
      Cost tenfold = shape.cost(10 * shape.usualSize);
      System.out.printf(
          "%s of %d: %.2f s, %.0f MiB. Tenfold: %.1f times the time, %.1f times the memory%n",
          shape,
          shape.usualSize,
          usual.seconds(),
          usual.mebibytes(),
          tenfold.seconds() / usual.seconds(),
          tenfold.mebibytes() / usual.mebibytes());
    }
  }
}
