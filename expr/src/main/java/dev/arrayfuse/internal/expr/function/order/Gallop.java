package dev.arrayfuse.internal.expr.function.order;

/// Counts how many elements at one end of a run pass a test: it doubles its stride until one does
/// not, and then halves the gap. Offsets are from that end.
final class Gallop {
  private final int length;
  private final boolean fromBack;

  /// All before `low` pass, and none from `high` on.
  private int low;

  private int high;
  private boolean isDoubling = true;

  Gallop(int length, boolean fromBack) {
    this.length = length;
    this.fromBack = fromBack;
    this.high = length;
  }

  boolean isDone() {
    return low == high;
  }

  int count() {
    return low;
  }

  /// The offset of the element to test next. Of two in the middle, it is the later in the run.
  int probe() {
    if (isDoubling) {
      return low == 0 ? 0 : 2 * low - 1;
    }
    return (low + high - (fromBack ? 1 : 0)) >>> 1;
  }

  void answer(boolean passes) {
    int probe = probe();
    low = passes ? probe + 1 : low;
    high = passes ? high : probe;
    isDoubling &= passes && 2L * low - 1 < length;
  }
}
