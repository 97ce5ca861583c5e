package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.Options;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.VectorSchemaRoot;

/// Vectors of 768 floats against a query that is a parameter: their dot product, cosine and
/// distance. Every sum is in order.
public final class Embeddings implements Case {
  public static final int DIMENSIONS = 768;

  public static final String DOT =
      "aggregate(zip_with(v, :q, (x, y) -> x * y), 0F, (s, p) -> s + p)";

  @Override
  public String label() {
    return "embeddings";
  }

  @Override
  public List<String> select() {
    return List.of(
        DOT,
        "float("
            + DOT
            + " / sqrt(aggregate(v, 0F, (s, x) -> s + x * x)"
            + " * aggregate(:q, 0F, (s, y) -> s + y * y)))",
        "float(sqrt(aggregate(zip_with(v, :q, (x, y) -> (x - y) * (x - y)), 0F, (s, d) -> s + d)))");
  }

  @Override
  public Options configure(Options options) {
    return options.withParameter("q", "ARRAY<FLOAT>");
  }

  @Override
  public Map<String, ?> arguments() {
    SplittableRandom random = new SplittableRandom(-1);
    return Map.of("q", Stream.generate(() -> component(random)).limit(DIMENSIONS).toList());
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated("v ARRAY<FLOAT>", scale.rowsOver(8), Embeddings::fill);
  }

  private static void fill(VectorSchemaRoot batch, int row, SplittableRandom random) {
    Float4Vector components = (Float4Vector) Generated.elements(batch, "v");
    Generated.list(batch, "v", row, DIMENSIONS, at -> components.setSafe(at, component(random)));
  }

  /// Not centred, since a model's vectors share a direction.
  private static float component(SplittableRandom random) {
    return random.nextFloat(-0.04f, 0.07f);
  }
}
