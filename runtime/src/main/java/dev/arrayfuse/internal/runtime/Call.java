package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.GeneratedRows;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import dev.arrayfuse.internal.runtime.exec.RowRange.OnFailure;
import dev.arrayfuse.internal.runtime.order.BestRows;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.place.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// One call of `evaluate`, which makes one result of its batch or of a table's chunks.
final class Call implements AutoCloseable {
  private final Dispatcher dispatcher;
  private final Query query;
  private final Arguments arguments;
  private final OnFailure onFailure;
  private final Workspace memory;
  private final @Nullable BestRows best;
  private final List<ResultRows> parts = new ArrayList<>(1);
  private final List<ResultRows> withRejects = new ArrayList<>(0);

  Call(Dispatcher dispatcher, Arguments arguments, boolean takesRejects, Workspace memory) {
    this.dispatcher = dispatcher;
    this.query = dispatcher.query();
    this.arguments = arguments;
    this.onFailure = takesRejects ? OnFailure.REJECT : OnFailure.RAISE;
    this.memory = memory;
    Ranking ranking = dispatcher.ranking();
    this.best = ranking == null ? null : ranking.start(memory.allocator());
  }

  Arguments arguments() {
    return arguments;
  }

  void add(InputBatch input) {
    ResultRows outputs =
        dispatcher.evaluate(
            new RowRange(
                input,
                0,
                input.rows(),
                query.options().workers(),
                onFailure,
                memory,
                new Journal(input.firstNumber(), input.rows())));
    if (outputs.rejected() != null) {
      withRejects.add(outputs);
    }
    Generation generation = query.projection().generation();
    if (best == null) {
      parts.add(
          generation == null
              ? outputs
              : new GeneratedRows(generation, outputs, memory).all(memory));
    } else if (generation == null) {
      rank(best, outputs);
    } else {
      for (GeneratedRows rows = new GeneratedRows(generation, outputs, memory); rows.hasNext(); ) {
        try (Workspace brief = new Workspace(memory.allocator())) {
          rank(best, rows.next(brief));
        }
      }
    }
  }

  private static void rank(BestRows best, ResultRows rows) {
    best.add(new BestRows.Rows(rows.columns(), rows.rows(), Map.of()), false);
  }

  ResultRows result() {
    BestRows.Rows rows = best == null ? null : best.take(Integer.MAX_VALUE, memory);
    if (rows != null) {
      return Objects.requireNonNull(dispatcher.ranking()).finish(rows, arguments, memory);
    }
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    Copier copier = new Copier(memory, Copier.Sharing.MEMORY);
    List<Column> columns = new ArrayList<>();
    for (Field field : query.outputs().schema().getFields()) {
      List<Copier.Piece> pieces =
          parts.stream()
              .map(
                  part ->
                      new Copier.Piece(
                          part.columns().get(columns.size()), Selection.range(0, part.rows())))
              .toList();
      columns.add(copier.join(Shape.of(field, null), pieces));
    }
    return new ResultRows(
        columns,
        ArrowErrors.checkedCount(parts.stream().mapToLong(ResultRows::rows).sum()),
        null,
        null);
  }

  /// The results that have rejected rows, in order.
  List<ResultRows> withRejects() {
    return withRejects;
  }

  @Override
  public void close() {
    if (best != null) {
      best.close();
    }
  }
}
