package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A resolved select list.
///
/// @param parameters the declared ones, then one for each constant that depends on the time
/// @param filter a `BOOLEAN`; the outputs are evaluated only for the rows where it is true
public record Projection(
    List<Field> columns, List<Field> parameters, List<Output> outputs, @Nullable Expr filter) {
  public Projection {
    columns = List.copyOf(columns);
    parameters = List.copyOf(parameters);
    outputs = List.copyOf(outputs);
  }

  public record Output(String name, Expr expr) {
    /// The input column that it is, or -1 if it is computed.
    public int passedColumn() {
      return expr instanceof Expr.Column column ? column.index() : -1;
    }
  }

  /// The outputs that are no bare column.
  public List<Integer> computed() {
    return IntStream.range(0, outputs.size())
        .filter(i -> outputs.get(i).passedColumn() < 0)
        .boxed()
        .toList();
  }
}
