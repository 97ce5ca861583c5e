package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.memory.Native;
import java.util.List;

/// Loads from computed positions, each of which is checked.
final class Gather extends Instruction {
  private final Register out;
  private final Window window;
  private final Register position;

  Gather(Frame frame, Register out, Window window, Register position) {
    super(frame, List.of(position, out));
    this.out = out;
    this.window = window;
    this.position = position;
  }

  @Override
  void run() {
    if (position.isUniform()) {
      out.setUniform(window.get(position.operand()));
      return;
    }
    int count = frame.tile.size;
    long positions = position.operand();
    long values = out.allocate();
    if (out.lane == Lane.BOOL) {
      for (int base = 0; base < count; base += Long.SIZE) {
        long word = 0;
        for (int i = base; i < Math.min(count, base + Long.SIZE); i++) {
          word |= window.get(Native.getInt(positions + (long) i * Integer.BYTES)) << i;
        }
        Masks.setWord(values, base, word);
      }
    } else {
      Storage storage = out.lane.storage();
      for (int i = 0; i < count; i++) {
        Cells.put(
            storage, values, i, window.get(Native.getInt(positions + (long) i * Integer.BYTES)));
      }
    }
    out.settle();
  }
}
