package dev.arrayfuse.internal.perf.workload;

/// How much data the built-in cases get, and how it is cut.
///
/// @param rows of the headline cases. A case with longer rows gets fewer, in proportion.
/// @param length the headline cases' mean number of elements in a row
/// @param shape how the lengths of their rows vary
/// @param partitions how many parts the rows are cut into. No batch spans two.
public record Scale(int rows, int length, Rows shape, int partitions, int batchRows) {
  /// Of the headline cases' length and batch size, in one partition.
  public static Scale of(int rows) {
    return new Scale(rows, Rows.LENGTH, Rows.DENSE, 1, Rows.BATCH_ROWS);
  }

  /// The rows of a case whose own are that many times as large.
  int rowsOver(int factor) {
    return Math.ceilDiv(rows, factor);
  }
}
