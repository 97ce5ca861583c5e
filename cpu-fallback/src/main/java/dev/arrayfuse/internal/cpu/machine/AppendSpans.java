package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.hof.arrow.Gather;
import dev.arrayfuse.internal.hof.memory.Native;
import java.util.List;

/// Appends strings of the input to a store straight from their addresses, and makes no object.
final class AppendSpans extends Instruction {
  private final Appender appender;
  private final Register keep;
  private final Register address;
  private final Register length;

  AppendSpans(Frame frame, Appender appender, Register keep, Register address, Register length) {
    super(frame, List.of(keep, address, length));
    this.appender = appender;
    this.keep = keep;
    this.address = address;
    this.length = length;
  }

  @Override
  void run() {
    int size = frame.tile.size;
    long kept = keep.dense();
    long addresses = address.dense();
    long lengths = length.dense();
    long from = 0;
    long to = 0;
    for (int i = Masks.nextSet(kept, 0, size); i < size; i = Masks.nextSet(kept, i + 1, size)) {
      long first = Native.getLong(addresses + 8L * i);
      int bytes = Native.getInt(lengths + 4L * i);
      if (first != to || to - from + bytes > Integer.MAX_VALUE) {
        copy(from, to - from);
        from = first;
      }
      to = first + bytes;
    }
    copy(from, to - from);
  }

  private void copy(long from, long bytes) {
    Gather.bytes(from, appender.extend((int) bytes), bytes);
  }
}
