package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.hof.memory.Native;
import java.util.List;

/// The slots of an ordered fold, in registers of the parent's tile.
final class Accumulators {
  /// Where each slot's values are, between [#begin] and [#end].
  final long[] addresses;

  private final Frame parent;
  private final List<Register> states;
  private final List<Register> starts;

  Accumulators(Frame parent, List<Register> states, List<Register> starts) {
    this.parent = parent;
    this.states = states;
    this.starts = starts;
    addresses = new long[states.size()];
  }

  void begin() {
    for (int slot = 0; slot < addresses.length; slot++) {
      Register start = starts.get(slot);
      addresses[slot] = states.get(slot).allocate();
      Native.copy(start.dense(), addresses[slot], start.lane.storage().bytes(parent.tile.size));
    }
  }

  void end() {
    for (int slot = 0; slot < addresses.length; slot++) {
      states.get(slot).settle();
    }
  }
}
