package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A resolved select list.
///
/// @param parameters the declared ones, then one for each constant that depends on the time
/// @param outputs each has one value for each input row. A generator's is its array or map.
/// @param filter a `BOOLEAN`; the outputs are evaluated only for the rows where it is true
/// @param generation how the outputs become the result, if they are not that already
/// @param top which of those rows are wanted, if not all are
public record Projection(
    List<Field> columns,
    List<Field> parameters,
    List<Output> outputs,
    @Nullable Expr filter,
    @Nullable Generation generation,
    @Nullable Top top) {
  public Projection {
    columns = List.copyOf(columns);
    parameters = List.copyOf(parameters);
    outputs = List.copyOf(outputs);
  }

  public Projection(
      List<Field> columns, List<Field> parameters, List<Output> outputs, @Nullable Expr filter) {
    this(columns, parameters, outputs, filter, null, null);
  }

  /// One expression.
  ///
  /// @param needed a `BOOLEAN` over earlier outputs' expressions. Where it is not true, the row
  ///   generates nothing, so this cannot fail.
  public record Output(String name, Expr expr, @Nullable Expr needed) {
    public Output(String name, Expr expr) {
      this(name, expr, null);
    }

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

  /// The names and types of the result's columns.
  public List<Field> result() {
    return top == null ? withKeys() : withKeys().subList(0, top.shown());
  }

  /// The same, and then the columns that are only keys.
  public List<Field> withKeys() {
    return generation != null
        ? generation.columns().stream().map(Generation.Column::field).toList()
        : outputs.stream().map(output -> new Field(output.name(), output.expr().type())).toList();
  }

  public Projection with(List<Output> others) {
    return new Projection(columns, parameters, others, filter, generation, top);
  }
}
