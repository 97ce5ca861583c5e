package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;

/// The slots of an ordered fold, in registers of the parent's tile.
public final class Accumulators {
  /// Where each slot's booleans or numbers are, between [#begin] and [#end].
  final long[] addresses;

  private final Frame parent;
  private final List<Register> states;
  private final List<Register> starts;

  public Accumulators(Frame parent, List<Register> states, List<Register> starts) {
    this.parent = parent;
    this.states = states;
    this.starts = starts;
    addresses = new long[states.size()];
  }

  void begin() {
    for (int slot = 0; slot < addresses.length; slot++) {
      Register start = starts.get(slot);
      if (start.lane == Lane.REF) {
        for (int position = 0; position < parent.tile.size; position++) {
          set(slot, position, start, position);
        }
      } else {
        addresses[slot] = states.get(slot).allocate();
        Native.copy(start.dense(), addresses[slot], start.lane.storage().bytes(parent.tile.size));
      }
    }
  }

  /// Gives one parent's slot the value that `source` has at `position`.
  void set(int slot, int parentPosition, Register source, int position) {
    if (source.lane == Lane.REF) {
      states.get(slot).allocateObjects()[parentPosition] = source.object(position);
    } else {
      Cells.put(source.lane.storage(), addresses[slot], parentPosition, source.get(position));
    }
  }

  void end() {
    for (int slot = 0; slot < addresses.length; slot++) {
      if (states.get(slot).lane != Lane.REF) {
        states.get(slot).settle();
      }
    }
  }
}
