package dev.arrayfuse.internal.columnar.scan;

import dev.arrayfuse.internal.columnar.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What is known of some rows before they are read. Its columns live as long as the question.
public interface RowSummary {
  /// A column of one row, if all the rows have that value.
  @Nullable Column constant(int column);

  /// Null if nothing is known.
  ///
  /// @param members the ordinals of the struct fields that lead from the column to a value that is
  ///   not nested
  @Nullable Bounds bounds(int column, List<Integer> members);

  /// Each flag is false only where that is certain.
  ///
  /// @param extremes two rows, between which lie all values but NaN; null if they are not known
  record Bounds(
      @Nullable Column extremes, boolean mayHaveNull, boolean mayHaveValue, boolean mayHaveNaN) {}
}
