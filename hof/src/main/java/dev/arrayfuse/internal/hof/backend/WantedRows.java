package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import java.util.List;

/// The rows that the caller will look at: those that fail, and those that are kept. At any other
/// row a device may leave garbage in the results, except that bits and `I32`s are then 0.
///
/// @param failed one of the program's results, as are all the stores here
/// @param order unless it is empty, only the first `limit` rows that are kept and do not fail are
///   wanted, and ties go to the earlier row. Every result then has one value for each row.
public record WantedRows(Store kept, Store failed, List<SortKey> order, long limit) {
  /// Numbers or booleans, in Spark's order: NaN is the greatest, and the two zeros are equal.
  ///
  /// @param isUnsigned as the low half of a decimal is
  public record SortKey(
      Store validity,
      Store values,
      boolean isUnsigned,
      boolean isDescending,
      boolean hasNullsFirst) {}

  public static boolean isPerRow(Store store) {
    return store.over().isRows() && store.keep().isConstant(1) && store.value().lane() != Lane.TEXT;
  }
}
