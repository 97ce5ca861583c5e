package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Evaluates expressions for one row after another, with the reference evaluator. Use it within
/// `Stacks.withRoom`.
final class RowEvaluator {
  private final Projection projection;
  private final InputBatch input;
  private final int from;
  private final int to;
  private final Workspace scratch;
  private final Map<Integer, View> views = new HashMap<>();

  RowEvaluator(Projection projection, InputBatch input, int from, int to, Workspace scratch) {
    this.projection = projection;
    this.input = input;
    this.from = from;
    this.to = to;
    this.scratch = scratch;
  }

  /// One row of the input.
  final class Row {
    private final int position;
    private final Map<Integer, @Nullable Object> values = new HashMap<>();
    private final Evaluator evaluator;

    private Row(int row) {
      position = row - from;
      evaluator = new Evaluator(this::column, input.arguments()::value, input.firstNumber() + row);
    }

    boolean isKept() {
      Expr filter = projection.filter();
      return filter == null || Boolean.TRUE.equals(evaluator.evaluate(filter));
    }

    @Nullable Object output(int output) {
      Projection.Output own = projection.outputs().get(output);
      return own.needed() == null || Boolean.TRUE.equals(evaluator.evaluate(own.needed()))
          ? evaluator.evaluate(own.expr())
          : null;
    }

    private @Nullable Object column(int column) {
      return values.computeIfAbsent(
          column, _ -> Boxed.get(view(column), projection.columns().get(column).type(), position));
    }
  }

  Row row(int row) {
    return new Row(row);
  }

  /// Raises now if a column is malformed, which must not pass for the failure of one row.
  void check(int[] slots) {
    for (int slot : slots) {
      if (!input.isParameter(slot)) {
        view(slot).check();
      }
    }
  }

  private View view(int column) {
    return views.computeIfAbsent(column, _ -> input.view(column, from, to, scratch));
  }
}
