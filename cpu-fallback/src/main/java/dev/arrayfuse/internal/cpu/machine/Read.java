package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.memory.Bits;
import java.util.List;

/// The elements of a tile. One run of numbers is used where it lies.
final class Read extends Instruction {
  private final Register out;
  private final Window window;
  private final Locate location;

  Read(Frame frame, Register out, Window window, Locate location) {
    super(frame, List.of(out));
    this.out = out;
    this.window = window;
    this.location = location;
  }

  @Override
  void run() {
    Storage storage = window.storage;
    if (window.isAllValid()) {
      out.setUniform(1);
      return;
    }
    int first = location.source[0];
    long lastStart = Math.max(window.count, window.readable) - frame.tile.size - OutputBuffer.SLACK;
    out.ahead = 0;
    if (location.runs == 1 && first <= lastStart && storage.bits() >= Integer.SIZE) {
      out.view(window.address + storage.bytes(first));
      long next = Math.min((long) first + frame.tile.size, lastStart);
      out.ahead = window.address + storage.bytes(next);
    } else {
      copy(storage, out.allocate());
    }
    out.settle();
  }

  private void copy(Storage storage, long target) {
    Storage wide = out.lane.storage();
    for (int run = 0; run < location.runs; run++) {
      int from = location.source[run];
      int to = location.begin[run];
      int count = location.begin[run + 1] - to;
      if (storage == Storage.BIT) {
        Bits.copy(window.address, (long) window.bitOffset + from, target, to, count);
      } else {
        Cells.copy(
            storage, window.address + storage.bytes(from), wide, target + wide.bytes(to), count);
      }
    }
  }
}
