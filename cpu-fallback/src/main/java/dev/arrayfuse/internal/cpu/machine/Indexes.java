package dev.arrayfuse.internal.cpu.machine;

import java.util.List;

/// Each position's index within its parent.
final class Indexes extends Instruction {
  private final Register out;

  Indexes(Frame frame, Register out) {
    super(frame, List.of(out));
    this.out = out;
  }

  @Override
  void run() {
    frame.primitives.indexes(out.allocate(), frame.tile);
    out.range.set(0, frame.tile.indexLimit - 1L);
  }
}
