package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Fused code only marks the rows that fail. The reference evaluator runs them again to say why.
final class Replay {
  /// @param row counted from the start of the batch or stream
  /// @param output null for the filter
  record Failure(
      long row,
      @Nullable String output,
      String condition,
      String message,
      @Nullable Throwable cause) {
    ArrayFuseException toException() {
      return new ArrayFuseException(condition, message, row, output, cause);
    }
  }

  private Replay() {}

  /// The failures of the rows that are marked among the job's first `rows`.
  static List<Failure> failures(Projection projection, Job job, long failed, int rows) {
    return Stacks.deep(
        () -> {
          List<Failure> failures = new ArrayList<>();
          for (long at = Bits.nextSet(failed, 0, rows);
              at < rows;
              at = Bits.nextSet(failed, at + 1, rows)) {
            int position = job.from() + (int) at;
            failures.add(job.journal().recording(() -> replay(projection, job, position)));
          }
          return failures;
        });
  }

  /// A user's function that was said to be deterministic has given two answers.
  ///
  /// @param output the first that calls any, since a back end does not tell which output failed
  private static Failure unrepeatable(Job job, long row, @Nullable String output) {
    Throwable thrown = job.journal().firstThrown();
    String message =
        "The row failed%s, and did not when it was evaluated again. Register a function whose answer can change with withDeterministic(false)."
            .formatted(thrown == null ? "" : " after a user's function threw " + thrown);
    return new Failure(row, output, UserMethod.FAILED, message, thrown);
  }

  private static Failure replay(Projection projection, Job job, int position) {
    long number = job.input().firstRow() + position;
    String output = null;
    try (Workspace scratch = new Workspace(job.memory().allocator())) {
      RowReader.Row row =
          new RowReader(projection, job.input(), position, position + 1, scratch).row(position);
      boolean kept = row.isKept();
      for (int i = 0; kept && i < projection.outputs().size(); i++) {
        if (Query.passedColumn(projection.outputs().get(i)) < 0) {
          output = projection.outputs().get(i).name();
          row.output(i);
        }
      }
    } catch (SqlException e) {
      return new Failure(
          number, output, e.condition(), String.valueOf(e.getMessage()), e.getCause());
    }
    if (Uses.of(projection, List.of()).callsUser()) {
      return unrepeatable(job, number, null);
    }
    for (int i : OutputColumns.computed(projection)) {
      if (Uses.of(projection, List.of(i)).callsUser()) {
        return unrepeatable(job, number, projection.outputs().get(i).name());
      }
    }
    throw new IllegalStateException(
        "A back end failed row " + number + ", and the reference evaluator does not");
  }
}
