package dev.arrayfuse.internal.io.json;

/// Tests on eight bytes of text at once. Each gives the high bits of the bytes that pass.
final class Words {
  static final long HIGH_BITS = 0x8080808080808080L;
  private static final long ONES = 0x0101010101010101L;

  private Words() {}

  static long equal(long word, int value) {
    return below(word ^ (ONES * value), 1);
  }

  /// For a limit of at most 128.
  static long below(long word, int limit) {
    return ~(((word | HIGH_BITS) - ONES * limit) | word) & HIGH_BITS;
  }

  static boolean isBlank(byte value) {
    return value <= ' ' && (value == ' ' || value == '\n' || value == '\r' || value == '\t');
  }
}
