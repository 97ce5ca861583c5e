package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import org.jspecify.annotations.Nullable;

/// The elements of lists, position by position for each [#ROWS] rows. So one load gives the next
/// element of each of those rows, and an ordered fold can have a row in each lane.
///
/// @param values a block is as long as its longest row, and zero past the ends of the others
/// @param starts for each row and then for a block after the last, the `int` position of its first
///   element. The next are [#ROWS] apart.
public record RowBlocks(InputBuffer values, InputBuffer starts) {
  public static final int ROWS = 16;

  /// The most positions for each element.
  private static final double MOST_PADDING = 2;

  /// How many positions are moved for each row in turn, so that their block stays in the cache.
  private static final int STRETCH = 256;

  /// Whether `start` is where the row's own list of those values begins, so that `values[start +
  /// index]` is in its blocks.
  public static boolean serve(@Nullable Source values, Value start) {
    return values instanceof Source.Input input
        && input.part() == Source.Part.VALUES
        && !input.path().isEmpty()
        && input.storage().bits() >= Integer.SIZE
        && start.domain().isRows()
        && start.node() instanceof Node.Read(Source starts, Value first)
        && first.isConstant(0)
        && starts.equals(ofLists(input, Source.Part.STARTS));
  }

  /// That part of the lists whose elements are the input.
  public static Source.Input ofLists(Source.Input values, Source.Part part) {
    return new Source.Input(
        values.slot(), values.path().subList(0, values.path().size() - 1), part, Storage.I32);
  }

  /// Null if they would be mostly padding, or take more than half of what the allocator has left.
  public static @Nullable RowBlocks of(
      InputBuffer values, int width, InputBuffer starts, InputBuffer lengths, Workspace memory) {
    int rows = lengths.count();
    int blocks = Math.ceilDiv(rows, ROWS);
    long[] firsts = new long[blocks + 1];
    for (int row = 0; row < rows; row++) {
      firsts[row / ROWS + 1] =
          Math.max(firsts[row / ROWS + 1], firsts[row / ROWS] + (long) ROWS * at(lengths, row));
    }
    long count = firsts[blocks];
    if (count == 0
        || count > Math.min(Integer.MAX_VALUE - ROWS, MOST_PADDING * lengths.total())
        || count * width > memory.allocator().getHeadroom() / 2) {
      return null;
    }
    int entries = (blocks + 1) * ROWS;
    RowBlocks made =
        new RowBlocks(
            new InputBuffer(memory.scratch(count * width), 0, (int) count, 0),
            new InputBuffer(memory.scratch(4L * entries), 0, entries, 0));
    for (int row = 0; row < entries; row++) {
      Native.putInt(made.starts.address() + 4L * row, (int) firsts[row / ROWS] + row % ROWS);
    }
    for (int block = 0; block < blocks; block++) {
      long positions = made.length(block * ROWS);
      for (long from = 0; from < positions; from += STRETCH) {
        for (int row = block * ROWS; row < (block + 1) * ROWS; row++) {
          long source = values.address() + ((row < rows ? at(starts, row) : 0) + from) * width;
          move(
              source,
              made.address(row, width) + from * ROWS * width,
              width,
              (row < rows ? at(lengths, row) : 0) - from,
              Math.min(STRETCH, positions - from));
        }
      }
    }
    return made;
  }

  private static void move(long source, long target, int width, long present, long count) {
    for (long i = 0; i < count; i++) {
      if (width == Integer.BYTES) {
        Native.putInt(
            target + i * ROWS * Integer.BYTES,
            i < present ? Native.getInt(source + i * Integer.BYTES) : 0);
      } else {
        Native.putLong(
            target + i * ROWS * Long.BYTES,
            i < present ? Native.getLong(source + i * Long.BYTES) : 0);
      }
    }
  }

  /// That of the row's first element.
  public long address(int row, int width) {
    return values.address() + (long) at(starts, row) * width;
  }

  /// How many positions the row's block has.
  public int length(int row) {
    return (at(starts, row + ROWS) - at(starts, row)) / ROWS;
  }

  private static int at(InputBuffer ints, int index) {
    return Native.getInt(ints.address() + 4L * index);
  }
}
