package dev.arrayfuse.internal.columnar;

/// The errors that Arrow data can cause.
public final class ArrowErrors {
  static final String TOO_LARGE = "BATCH_TOO_LARGE";

  private ArrowErrors() {}

  public static ColumnException malformed(Shape shape, String cause) {
    return new ColumnException(
        "MALFORMED_ARROW", "Column `" + shape.column() + "` is not valid Arrow: " + cause + ".");
  }

  public static void checkRowCount(int rows) {
    if (rows < 0) {
      throw new ColumnException(
          "MALFORMED_ARROW", "The batch is not valid Arrow: it has " + rows + " rows.");
    }
  }

  /// For a value that Arrow allows and Spark's type for the column cannot hold.
  static ColumnException outOfRange(Shape shape, String value, String type) {
    return new ColumnException(
        "INPUT_OUT_OF_RANGE",
        "Column `%s` has a value of %s, which %s cannot hold."
            .formatted(shape.column(), value, type));
  }

  public static ColumnException mismatch(String cause) {
    return new ColumnException(
        "SCHEMA_MISMATCH", "The batch does not match the compiled schema: " + cause + ".");
  }

  /// The count, if Arrow's 32-bit offsets can hold it.
  public static int checkedCount(long count) {
    if (count > Integer.MAX_VALUE) {
      throw tooLarge(count, Integer.MAX_VALUE);
    }
    return (int) count;
  }

  static ColumnException tooLarge(long count, long limit) {
    return new ColumnException(
        TOO_LARGE,
        "One vector of this batch would hold at least %d values, and Arrow allows %d. Use smaller batches, or stream them."
            .formatted(count, limit));
  }
}
