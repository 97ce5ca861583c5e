package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.Arrays;
import java.util.List;

/// The parents in the current tile, and how far the longest of some loops goes in each.
final class TileRows {
  private final int[] lengths = new int[Tile.CAPACITY];

  int count;
  int longest;
  long positions;
  boolean hasEmpty;

  /// A row that has elements, if any has.
  int example;

  void measure(List<Register> loops, int rows) {
    Arrays.fill(lengths, 0, rows, 0);
    for (Register loop : loops) {
      long own = loop.dense();
      for (int row = 0; row < rows; row++) {
        lengths[row] = Math.max(lengths[row], Native.getInt(own + (long) row * Integer.BYTES));
      }
    }
    int shortest = Integer.MAX_VALUE;
    count = rows;
    longest = 0;
    positions = 0;
    for (int row = 0; row < rows; row++) {
      shortest = Math.min(shortest, lengths[row]);
      longest = Math.max(longest, lengths[row]);
      positions += lengths[row];
    }
    hasEmpty = shortest == 0;
    example = 0;
    while (lengths[example] < longest) {
      example++;
    }
  }

  int longestOfBlock(int first) {
    int most = 0;
    for (int row = Math.max(first, 0); row < Math.min(count, first + RowBlocks.ROWS); row++) {
      most = Math.max(most, lengths[row]);
    }
    return most;
  }

  /// The positions of all lanes, the idle ones too.
  long lanePositions() {
    long sum = 0;
    for (int row = 0; row < count; row += RowBlocks.ROWS) {
      sum += (long) RowBlocks.ROWS * longestOfBlock(row);
    }
    return sum;
  }

  /// Whether some row with elements has another value than the example.
  boolean varies(Register register) {
    long first = register.get(example);
    if (register.isUniform()) {
      return false;
    }
    if (register.lane == Lane.I32) {
      long values = register.operand();
      int differences = 0;
      for (int row = 0; row < count; row++) {
        differences |=
            (Native.getInt(values + (long) row * Integer.BYTES) ^ (int) first)
                & (-lengths[row] >> 31);
      }
      return differences != 0;
    }
    for (int row = 0; row < count; row++) {
      if (register.get(row) != first && lengths[row] != 0) {
        return true;
      }
    }
    return false;
  }
}
