package dev.arrayfuse.internal.expr.function.number;

/// The bit operators. A shift's distance counts modulo the width, as in Java.
final class Bitwise {
  private Bitwise() {}

  static long and(long a, long b) {
    return a & b;
  }

  static long or(long a, long b) {
    return a | b;
  }

  static long xor(long a, long b) {
    return a ^ b;
  }

  static long not(long a) {
    return ~a;
  }

  static int count(long a) {
    return Long.bitCount(a);
  }

  static int left(int a, int bits) {
    return a << bits;
  }

  static long left(long a, int bits) {
    return a << bits;
  }

  static int right(int a, int bits) {
    return a >> bits;
  }

  static long right(long a, int bits) {
    return a >> bits;
  }

  static int rightUnsigned(int a, int bits) {
    return a >>> bits;
  }

  static long rightUnsigned(long a, int bits) {
    return a >>> bits;
  }
}
