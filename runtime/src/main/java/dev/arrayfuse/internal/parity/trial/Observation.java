package dev.arrayfuse.internal.parity.trial;

import dev.arrayfuse.ArrayFuseException;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// What one back end made of one batch.
public sealed interface Observation extends AutoCloseable {
  @Override
  default void close() {}

  /// The batch was evaluated, although some of its rows may have failed.
  ///
  /// @param result of the rows that did not fail
  /// @param raised what evaluating raises when failed rows are not set aside
  /// @param rejected every row that failed, in order
  record Ran(VectorSchemaRoot result, @Nullable RowError raised, List<RowError> rejected)
      implements Observation {
    @Override
    public void close() {
      result.close();
    }
  }

  /// An error of the whole projection or batch.
  record Refused(ArrayFuseException error) implements Observation {}

  /// Any other exception, which is a bug.
  record Crashed(Throwable cause) implements Observation {}

  /// The failure of one row.
  ///
  /// @param output null for the filter
  record RowError(long row, String condition, @Nullable String output) {
    public String describe() {
      return "%s at row %s, in %s"
          .formatted(condition, row, output == null ? "the filter" : "`" + output + "`");
    }
  }
}
