package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.hof.hash.IndexList;
import java.util.List;

/// Reads a list of indexes at each position.
public final class Listed extends Instruction {
  private final Register out;
  private final Register list;
  private final Register position;

  public Listed(Frame frame, Register out, Register list, Register position) {
    super(frame, List.of(list, position, out));
    this.out = out;
    this.list = list;
    this.position = position;
  }

  @Override
  protected void run() {
    long lists = list.dense();
    long positions = position.dense();
    long indexes = out.allocate();
    for (int i = 0, count = frame.tile.size; i < count; i++) {
      int index = IndexList.get(Native.getLong(lists + 8L * i), Native.getInt(positions + 4L * i));
      Native.putInt(indexes + 4L * i, index);
    }
    out.settle();
  }
}
