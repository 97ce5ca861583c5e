package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;

/// Brings one buffer into the cache in long bursts. A loop with much work for each line has too few
/// loads under way to keep the memory busy, and Java has no prefetch instruction.
final class Prefetcher {
  private static final long BURST = 32 << 10;

  private final long first;
  private final long end;

  /// The last burst ended here.
  private long reached;

  @SuppressWarnings("unused") // It keeps the loads alive.
  private int loaded;

  Prefetcher(long first, long end) {
    this.first = first;
    this.end = end;
  }

  /// Fetches at least those bytes, as far as they are in the buffer.
  void need(long address, long bytes) {
    boolean follows = reached >= address && reached <= address + bytes + BURST;
    if (address < first || (follows && reached >= address + bytes)) {
      return;
    }
    long from = Native.bounded(follows ? reached : address);
    reached = Math.min(end, Math.max(from + BURST, address + bytes));
    int lines = (int) ((reached - from) / BlockPool.ALIGNMENT);
    int bits = 0;
    for (int line = 0; line < lines; line++) {
      bits ^= Native.getByte(from + (long) line * BlockPool.ALIGNMENT);
    }
    loaded = bits;
  }
}
