package dev.arrayfuse.internal.gpu.kernel;

/// The sums of something over the earlier positions of a level.
///
/// @param source a bitmap, or `sums` itself
record Prefix(HeapColumn source, HeapColumn sums, int totalCell) {
  /// The C expression for the sum before a position.
  String before(String position) {
    return source.equals(sums)
        ? array() + "[" + position + "]"
        : "rank(IN(u32, " + source.cell() + "), " + array() + ", " + position + ")";
  }

  String array() {
    return "IN(i32, " + sums.cell() + ")";
  }
}
