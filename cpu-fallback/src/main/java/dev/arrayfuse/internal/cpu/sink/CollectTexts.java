package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.text.NativeTextList;
import dev.arrayfuse.internal.cpu.text.TextArena;
import java.util.List;

/// Makes a [NativeTextList] for each position of the parent's tile. It copies no bytes.
public final class CollectTexts extends Instruction {
  private final Frame parent;
  private final Register lists;
  private final Register count;
  private final TextArena arena;

  /// Collects strings.
  ///
  /// @param count the parent's register for the number of its elements
  /// @param operands where to keep, the validity, the address and the length
  public CollectTexts(
      Frame frame,
      Frame parent,
      Register lists,
      Register count,
      TextArena arena,
      List<Register> operands) {
    super(frame, operands);
    this.parent = parent;
    this.lists = lists;
    this.count = count;
    this.arena = arena;
  }

  @Override
  protected void begin() {
    long addresses = lists.allocate();
    for (int i = 0; i < parent.tile.size; i++) {
      Native.putLong(addresses + 8L * i, NativeTextList.allocate(arena, (int) count.get(i)));
    }
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    long kept = registers.get(0).dense();
    long present = registers.get(1).dense();
    long addresses = registers.get(2).dense();
    long lengths = registers.get(3).dense();
    for (int segment = 0; segment < tile.segments; segment++) {
      long list = lists.get(tile.parent[segment]);
      for (int i = tile.begin[segment]; i < tile.begin[segment + 1]; i++) {
        if (Native.getBit(kept, i)) {
          int length = Native.getBit(present, i) ? Native.getInt(lengths + 4L * i) : -1;
          NativeTextList.add(list, Native.getLong(addresses + 8L * i), length);
        }
      }
    }
  }
}
