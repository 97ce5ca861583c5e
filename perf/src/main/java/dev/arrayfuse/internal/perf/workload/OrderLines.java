package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;

/// Orders with 1 to 15 lines each: structs, and money as decimals. As is usual in Spark, the
/// products and sums have more than 18 digits.
final class OrderLines implements Case {
  private static final List<byte[]> STATUSES =
      Stream.of("shipped", "open", "returned", "cancelled", "backordered")
          .map(status -> status.getBytes(UTF_8))
          .toList();

  @Override
  public String label() {
    return "order_lines";
  }

  @Override
  public List<String> select() {
    return List.of(
        "transform(lines, l -> round(l.price * l.quantity * (1 - l.discount), 2))",
        """
        aggregate(lines, CAST(0 AS DECIMAL(18,2)), \
        (s, l) -> CAST(s + l.price * l.quantity AS DECIMAL(18,2)))""",
        "aggregate(lines, 0L, (n, l) -> n + l.quantity)",
        "array_max(transform(lines, l -> l.price))",
        "transform(filter(lines, l -> l.status = 'returned'), l -> l.product)",
        "exists(lines, l -> l.discount >= 0.25 AND l.price > 500)",
        "size(filter(lines, l -> datediff(l.shipped, ordered) > 7))");
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        """
        ordered DATE, lines ARRAY<STRUCT<product: INT, quantity: INT, price: DECIMAL(10,2), \
        discount: DECIMAL(3,2), status: STRING, shipped: DATE>>""",
        scale.rows(),
        OrderLines::fill);
  }

  private static void fill(VectorSchemaRoot batch, int row, SplittableRandom random) {
    int ordered = random.nextInt(19_000, 20_000);
    ((DateDayVector) batch.getVector("ordered")).setSafe(row, ordered);
    StructVector lines = (StructVector) Generated.elements(batch, "lines");
    Generated.list(
        batch,
        "lines",
        row,
        random.nextInt(1, 16),
        at -> {
          int status = Generated.zipf(random, STATUSES.size());
          lines.setIndexDefined(at);
          lines.getChild("product", IntVector.class).setSafe(at, Generated.zipf(random, 100_000));
          lines.getChild("quantity", IntVector.class).setSafe(at, 1 + Generated.zipf(random, 50));
          lines.getChild("price", DecimalVector.class).setSafe(at, random.nextLong(99, 100_000));
          lines.getChild("discount", DecimalVector.class).setSafe(at, Generated.zipf(random, 40));
          lines.getChild("status", VarCharVector.class).setSafe(at, STATUSES.get(status));
          // The other lines have not left, so their dates stay null.
          if (status == 0 || status == 2) {
            lines
                .getChild("shipped", DateDayVector.class)
                .setSafe(at, ordered + Generated.zipf(random, 30));
          }
        });
  }
}
