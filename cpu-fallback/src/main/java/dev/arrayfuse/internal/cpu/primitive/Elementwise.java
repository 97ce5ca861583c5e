package dev.arrayfuse.internal.cpu.primitive;

/// One operation on `count` positions. Each operand is an address or, if it is uniform, the value's
/// bits.
public interface Elementwise {
  void run(long out, long a, long b, long c, int count);
}
