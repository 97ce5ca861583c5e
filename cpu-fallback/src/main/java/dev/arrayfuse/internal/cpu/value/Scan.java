package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;

/// The sum of the earlier addends within each parent.
public final class Scan extends Instruction {
  private final Register out;
  private final Register addend;

  /// For each parent, the sum so far.
  private final int[] carried = new int[Tile.CAPACITY];

  public Scan(Frame frame, Register out, Register addend) {
    super(frame, List.of(addend, out));
    this.out = out;
    this.addend = addend;
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    boolean counts = addend.lane == Lane.BOOL;
    long addends = addend.dense();
    long sums = out.allocate();
    for (int segment = 0; segment < tile.segments; segment++) {
      int sum = tile.first[segment] == 0 ? 0 : carried[tile.parent[segment]];
      for (int i = tile.begin[segment]; i < tile.begin[segment + 1]; i++) {
        long offset = (long) i * Integer.BYTES;
        Native.putInt(sums + offset, sum);
        sum += counts ? (int) (Masks.word(addends, i) >>> i) & 1 : Native.getInt(addends + offset);
      }
      carried[tile.parent[segment]] = sum;
    }
    if (counts) {
      out.range.set(0, tile.indexLimit - 1L);
    } else {
      out.settle();
    }
  }
}
