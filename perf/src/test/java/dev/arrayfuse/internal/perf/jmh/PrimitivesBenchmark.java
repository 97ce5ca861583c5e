package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.perf.workload.Rows;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Nanoseconds an element for each kind of primitive, on a batch that stays in the L2 cache. Each
/// is reached through the smallest expression that uses it.
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PrimitivesBenchmark extends Defaults {
  private static final int ROWS = 512;

  /// Each constant is one primitive.
  public enum Primitive {
    ADD("transform(a, x -> x + 1)"),
    SPREAD("transform(a, x -> k)"),
    INDEXES("transform(a, (x, i) -> i)"),
    REMAINDER("transform(a, x -> x % 10)"),
    CONVERT("transform(a, x -> double(x))"),
    COMPARE("transform(a, x -> x > 0)"),
    SELECT("transform(a, x -> IF(x > 0, x, 7))"),
    GATHER("transform(a, x -> a[x & 63])"),
    COMPRESS("filter(a, x -> x > 0)"),
    ANY("exists(a, x -> x > 990)"),
    SUM("aggregate(a, 0L, (s, x) -> s + x)"),
    MAX("array_max(a)"),
    ORDERED_FOLD("aggregate(a, 0D, (s, x) -> s + x)"),
    EXP("transform(a, x -> exp(x * 0.01D))");

    private final String sql;

    Primitive(String sql) {
      this.sql = sql;
    }
  }

  @Param public Primitive primitive;

  private VectorSchemaRoot batch;
  private Projector projector;

  @Setup
  public void compile() {
    batch = Rows.DENSE.batch(0, ROWS, allocator);
    projector = Projector.compile(Rows.SCHEMA, List.of(primitive.sql), ONE_THREAD);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS * Rows.LENGTH)
  public void evaluate() {
    projector.evaluate(batch, allocator).close();
  }
}
