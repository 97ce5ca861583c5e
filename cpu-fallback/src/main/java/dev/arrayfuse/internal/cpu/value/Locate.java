package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;

/// Finds where a tile's elements lie in their buffers, for all the reads that share a start.
/// Segments that follow each other there are joined, so that the usual tile is one run.
public final class Locate extends Instruction {
  /// Where each run begins in the source.
  public final int[] source = new int[Tile.CAPACITY];

  /// Where each run begins in the tile, and then where the last one ends.
  final int[] begin = new int[Tile.CAPACITY + 1];

  int runs;

  private final Register start;

  public Locate(Frame frame, Register start) {
    super(frame, List.of());
    this.start = start;
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    long starts = start.dense();
    if (isOneRun(tile, starts)) {
      source[0] = Native.getInt(starts + (long) tile.parent[0] * Integer.BYTES) + tile.first[0];
      begin[1] = tile.size;
      runs = 1;
      return;
    }
    int count = 0;
    long shift = Long.MIN_VALUE;
    for (int segment = 0; segment < tile.segments; segment++) {
      int position =
          Native.getInt(starts + (long) tile.parent[segment] * Integer.BYTES) + tile.first[segment];
      if (position - tile.begin[segment] != shift) {
        shift = (long) position - tile.begin[segment];
        source[count] = position;
        begin[count++] = tile.begin[segment];
      }
    }
    begin[count] = tile.size;
    runs = count;
  }

  public int length(int run) {
    return begin[run + 1] - begin[run];
  }

  /// The usual case, in a loop that the JIT compiler vectorizes.
  private static boolean isOneRun(Tile tile, long starts) {
    int segments = Tile.position(tile.segments);
    if (tile.parent[segments - 1] - tile.parent[0] != segments - 1) {
      return false;
    }
    long cells = Native.bounded(starts) + (long) Tile.position(tile.parent[0]) * Integer.BYTES;
    int[] first = tile.first;
    int[] begin = tile.begin;
    int shift = Native.getInt(cells) + first[0];
    int differences = 0;
    for (int i = 0; i < segments; i++) {
      differences |=
          (Native.getInt(cells + (long) i * Integer.BYTES) + first[i] - begin[i]) ^ shift;
    }
    return differences == 0;
  }
}
