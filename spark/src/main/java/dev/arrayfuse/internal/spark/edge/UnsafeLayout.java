package dev.arrayfuse.internal.spark.edge;

/// Facts of Spark's unsafe format. A row or struct is null bits, a word for each field, then the
/// values of variable size. An array is its length, null bits, the packed elements, then the same.
final class UnsafeLayout {
  private UnsafeLayout() {}

  static int nullBytes(int values) {
    return (int) ((values + 63L) >>> 6 << 3);
  }

  static long padded(long bytes) {
    return (bytes + 7) & -8;
  }

  /// The word that stands for a value of variable size.
  ///
  /// @param offset from the start of the row, struct or array that holds it
  static long reference(int offset, int size) {
    return (long) offset << 32 | size;
  }
}
