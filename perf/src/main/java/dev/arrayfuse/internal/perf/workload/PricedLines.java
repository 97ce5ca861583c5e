package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.StructVector;

/// One row for each line of an order that is not a return, with its amount and the order's id.
final class PricedLines implements Case {
  @Override
  public String label() {
    return "priced_lines";
  }

  @Override
  public List<String> select() {
    return List.of(
        "id",
        "inline(transform(filter(items, i -> i.qty > 0), i -> named_struct('sku', i.sku, 'qty', i.qty, 'amount', i.qty * i.price)))");
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        "items ARRAY<STRUCT<sku: STRING, qty: INT, price: DOUBLE>>",
        scale.rows(),
        (batch, row, random) -> {
          StructVector items = (StructVector) Generated.elements(batch, "items");
          Generated.list(
              batch,
              "items",
              row,
              random.nextInt(17),
              at -> {
                items.setIndexDefined(at);
                items
                    .getChild("sku", VarCharVector.class)
                    .setSafe(at, ("SKU-" + random.nextInt(10_000, 30_000)).getBytes(UTF_8));
                items.getChild("qty", IntVector.class).setSafe(at, random.nextInt(-1, 9));
                // Quarters, so that sums are exact in any order.
                items
                    .getChild("price", Float8Vector.class)
                    .setSafe(at, random.nextInt(1, 40_000) / 4.0);
              });
        });
  }
}
