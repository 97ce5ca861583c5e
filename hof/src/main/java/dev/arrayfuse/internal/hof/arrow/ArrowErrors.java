package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.expr.SqlException;

/// The errors that Arrow data can cause.
public final class ArrowErrors {
  public static final String TOO_LARGE = "BATCH_TOO_LARGE";

  private ArrowErrors() {}

  public static SqlException malformed(Shape shape, String cause) {
    return new SqlException(
        "MALFORMED_ARROW", "Column `" + shape.column() + "` is not valid Arrow: " + cause + ".");
  }

  public static void checkRowCount(int rows) {
    if (rows < 0) {
      throw new SqlException(
          "MALFORMED_ARROW", "The batch is not valid Arrow: it has " + rows + " rows.");
    }
  }

  /// For a value that Arrow allows and Spark's type for the column cannot hold.
  static SqlException outOfRange(Shape shape, String value) {
    return new SqlException(
        "INPUT_OUT_OF_RANGE",
        "Column `%s` has a value of %s, which %s cannot hold."
            .formatted(shape.column(), value, shape.dataType().sql()));
  }

  public static SqlException mismatch(String cause) {
    return new SqlException(
        "SCHEMA_MISMATCH", "The batch does not match the compiled schema: " + cause + ".");
  }

  /// The count, if Arrow's 32-bit offsets can hold it.
  public static int checkedCount(long count) {
    if (count > Integer.MAX_VALUE) {
      throw tooLarge(count, Integer.MAX_VALUE);
    }
    return (int) count;
  }

  static SqlException tooLarge(long count, long limit) {
    return new SqlException(
        TOO_LARGE,
        "One vector of this batch would hold at least %d values, and Arrow allows %d. Use smaller batches, or stream them."
            .formatted(count, limit));
  }
}
