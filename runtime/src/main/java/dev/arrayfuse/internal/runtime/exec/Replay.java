package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.compile.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Fused code only marks the rows that fail. The reference evaluator runs them again to say why.
final class Replay {
  /// @param row counted from the start of the batch or stream
  /// @param output null for the filter
  private record Failure(
      long row,
      @Nullable String output,
      String condition,
      String message,
      @Nullable Throwable cause) {}

  private Replay() {}

  /// The error of a row that is marked, counted from the range's first.
  static ArrayFuseException error(Projection projection, RowRange range, int row) {
    Failure failure = withRoom(projection, () -> failure(projection, range, row));
    return new ArrayFuseException(
        failure.condition(), failure.message(), failure.row(), failure.output(), failure.cause());
  }

  /// The input rows that are marked, each with its error.
  static ResultRows rejects(Query query, RowRange range, long failed) {
    Selection rows = Selection.ofBits(failed, range.rows(), range.from(), range.memory());
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < range.input().columns().size(); column++) {
      columns.add(range.input().select(column, rows, range.memory()));
    }
    List<Failure> failures =
        withRoom(
            query.projection(),
            () ->
                LongStream.iterate(
                        Bits.nextSet(failed, 0, range.rows()),
                        row -> row < range.rows(),
                        row -> Bits.nextSet(failed, row + 1, range.rows()))
                    .mapToObj(row -> failure(query.projection(), range, (int) row))
                    .toList());
    List<Function<Failure, @Nullable Object>> fields =
        List.of(
            Failure::row,
            failure -> failure.output() == null ? null : Text.of(failure.output()),
            failure -> Text.of(failure.condition()),
            failure -> Text.of(failure.message()));
    for (int i = 0; i < fields.size(); i++) {
      columns.add(
          Boxed.column(
              query.rejects().errorShapes().get(i),
              failures.stream().map(fields.get(i)).toList(),
              range.memory()));
    }
    return new ResultRows(columns, rows.count(), null, null);
  }

  private static <T> T withRoom(Projection projection, Supplier<T> replays) {
    return Stacks.withRoom(Uses.of(projection, projection.computed()).depth(), replays);
  }

  private static Failure failure(Projection projection, RowRange range, int row) {
    return range.journal().recording(() -> replay(projection, range, range.from() + row));
  }

  /// A user's function that was said to be deterministic has given two answers.
  ///
  /// @param output the first that calls any, since a back end does not tell which output failed
  private static Failure unrepeatable(RowRange range, long row, @Nullable String output) {
    Throwable thrown = range.journal().firstThrown();
    String message =
        "The row failed%s, and did not when it was evaluated again. Register a function whose answer can change with withDeterministic(false)."
            .formatted(thrown == null ? "" : " after a user's function threw " + thrown);
    return new Failure(row, output, UserMethod.FAILED, message, thrown);
  }

  private static Failure replay(Projection projection, RowRange range, int position) {
    long number = range.input().firstRow() + position;
    String output = null;
    try (Workspace scratch = new Workspace(range.memory().allocator())) {
      RowEvaluator.Row row =
          new RowEvaluator(projection, range.input(), position, position + 1, scratch)
              .row(position);
      boolean kept = row.isKept();
      for (int i = 0; kept && i < projection.outputs().size(); i++) {
        if (projection.outputs().get(i).passedColumn() < 0) {
          output = projection.outputs().get(i).name();
          row.output(i);
        }
      }
    } catch (SqlException e) {
      return new Failure(
          number, output, e.condition(), String.valueOf(e.getMessage()), e.getCause());
    }
    if (Uses.of(projection, List.of()).callsUser()) {
      return unrepeatable(range, number, null);
    }
    for (int i : projection.computed()) {
      if (Uses.of(projection, List.of(i)).callsUser()) {
        return unrepeatable(range, number, projection.outputs().get(i).name());
      }
    }
    throw new IllegalStateException(
        "A back end failed row " + number + ", and the reference evaluator does not");
  }
}
