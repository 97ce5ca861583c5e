package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.cpu.fused.VectorLoop;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Storage;
import org.jspecify.annotations.Nullable;

/// Gives the elements of one run position by position, for a block of rows and a stretch: from a
/// resident table's blocks, or else turned so in the cache. Past a row's end they are garbage.
final class RunReader {
  /// The room for a stretch of one row, with what a transposer reads past it.
  private static final long ROW_BYTES = (Stretch.POSITIONS + RowBlocks.ROWS) * Long.BYTES;

  /// The memory that one needs: the block, and the rows that could not be read where they lie.
  static final long BYTES = 2 * RowBlocks.ROWS * ROW_BYTES;

  private final Window window;
  private final @Nullable RowBlocks blocks;
  private final long starts;
  private final long block;
  private final int width;
  private final int side;
  private final @Nullable VectorLoop transposer;
  private final long[] slots;
  private final Prefetcher plain;
  private final @Nullable Prefetcher blocked;

  /// @param isLight see [LanePlan#isLight]
  /// @param starts the address of an `int` for each row
  RunReader(
      LanePlan.Run run,
      Window window,
      @Nullable RowBlocks blocks,
      long starts,
      long memory,
      int vectorBits,
      boolean isLight) {
    this.window = window;
    this.blocks = blocks;
    this.starts = starts;
    this.block = memory;
    boolean isBits = window.storage == Storage.BIT;
    width = isBits ? Integer.BYTES : run.width();
    Transposer blueprint = new Transposer(width, vectorBits);
    side = blueprint.side();
    transposer = isBits ? null : Trainee.of(blueprint).loop();
    slots = new long[side + 1];
    plain = new Prefetcher(window.address(0), window.address(isBits ? 0 : window.count()));
    blocked =
        blocks == null || isLight
            ? null
            : new Prefetcher(
                blocks.values().address(),
                blocks.values().address() + (long) blocks.values().count() * width);
  }

  /// Whether a resident table's blocks have that many positions there.
  boolean hasBlock(int residentRow, int positions) {
    return blocks != null && positions <= blocks.length(residentRow);
  }

  /// The address of the first row's lane.
  ///
  /// @param row the block's first, among the starts
  /// @param residentRow the same among the blocks
  long read(int row, int residentRow, int from, Tile stretch) {
    if (blocks != null && hasBlock(residentRow, from + stretch.size)) {
      long address = blocks.address(residentRow, width) + (long) from * RowBlocks.ROWS * width;
      if (blocked != null) {
        blocked.need(address, (long) stretch.size * RowBlocks.ROWS * width);
      }
      return address;
    }
    // The rows are read side by side, so as much of the next block is fetched in its own order.
    plain.need(
        window.address(start(row + RowBlocks.ROWS) + (long) from * RowBlocks.ROWS),
        window.storage.bytes((long) stretch.size * RowBlocks.ROWS));
    for (int lane = 0; lane < RowBlocks.ROWS; lane++) {
      long first = start(row + lane) + from;
      if (transposer == null) {
        readBits(lane, first, stretch.size);
        continue;
      }

      slots[lane % side] =
          isInPlace(first, stretch.size + side)
              ? window.address(first)
              : copy(lane, first, stretch.size);
      if (lane % side == side - 1) {
        slots[side] = block + (long) (lane + 1 - side) * width;

        transposer.run(slots, stretch);
      }
    }
    return block;
  }

  private long start(int row) {
    return Native.getInt(starts + (long) row * Integer.BYTES);
  }

  private boolean isInPlace(long first, int count) {
    return first >= 0
        && first + count <= window.readable()
        && window.storage.bits() >= Integer.SIZE;
  }

  private void readBits(int lane, long first, int count) {
    long bits = copy(lane, first, count);
    for (long word = 0; word * Integer.SIZE < count; word++) {
      Native.putInt(
          block + (word * RowBlocks.ROWS + lane) * Integer.BYTES,
          Native.getInt(bits + word * Integer.BYTES));
    }
  }

  /// Copies what the source has of those values, widened, and returns where to.
  private long copy(int lane, long first, int count) {
    long target = block + (RowBlocks.ROWS + lane) * ROW_BYTES;
    long from = Math.max(first, 0);
    long present = Math.min(first + count, window.count()) - from;
    if (present > 0) {
      window.copy(from, target, from - first, (int) present);
    }
    return target;
  }
}
