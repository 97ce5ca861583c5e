package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.Objects;

/// Some positions of a column, in any order and with repeats, as runs of consecutive ones. A range
/// is one run. A run may also stand for nulls that the column does not hold.
public final class Selection {
  /// The start of a run of nulls.
  public static final int NULLS = -1;

  private final long address;
  private final int runs;
  private final int count;
  private final int onlyStart;

  private Selection(long address, int runs, int count, int onlyStart) {
    this.address = address;
    this.runs = runs;
    this.count = count;
    this.onlyStart = onlyStart;
  }

  public static Selection range(int from, int count) {
    return new Selection(0, count == 0 ? 0 : 1, count, from);
  }

  /// The positions `from + i` for which bit `i` is set, among the first `count` bits.
  public static Selection ofBits(long bits, int count, int from, Workspace workspace) {
    Builder selection = new Builder(count / 2 + 1, workspace);
    for (long at = 0; at < count; at += 64) {
      long word = Bits.read(bits, at, (int) Math.min(64, count - at));
      while (word != 0) {
        int start = Long.numberOfTrailingZeros(word);
        int length = Long.numberOfTrailingZeros(~(word >>> start));
        selection.add((int) (from + at + start), length);
        word &= ~(Bits.lowMask(length) << start);
      }
    }
    return selection.build();
  }

  /// The positions that `count` `int`s at an address give.
  public static Selection ofPositions(long positions, int count, Workspace workspace) {
    Builder selection = new Builder(count, workspace);
    for (long i = 0; i < count; i++) {
      selection.add(Native.getInt(positions + 4 * i), 1);
    }
    return selection.build();
  }

  /// One position, that many times.
  public static Selection repeated(int position, int count, Workspace workspace) {
    Builder selection = new Builder(count, workspace);
    selection.repeat(position, count);
    return selection.build();
  }

  public int count() {
    return count;
  }

  int runs() {
    return runs;
  }

  int start(int run) {
    return address == 0 ? onlyStart : Native.getInt(address + 8L * run);
  }

  int length(int run) {
    return address == 0 ? count : Native.getInt(address + 8L * run + 4);
  }

  boolean hasNulls() {
    int signs = 0;
    for (int run = 0; run < runs; run++) {
      signs |= start(run);
    }
    return signs < 0;
  }

  boolean isRange() {
    return runs == 1 && start(0) != NULLS;
  }

  /// The positions of a fixed-size list's elements.
  Selection scaled(int size, Workspace workspace) {
    Builder elements = new Builder(runs, workspace);
    for (int run = 0; run < runs; run++) {
      int start = start(run);
      elements.add(
          start == NULLS ? NULLS : start * size,
          ArrowErrors.checkedCount((long) length(run) * size));
    }
    return elements.build();
  }

  /// Joins runs that touch.
  public static final class Builder {
    private final int mostRuns;
    private final Workspace workspace;
    private long address;
    private int runs;
    private long count;
    private int start;
    private int length;

    public Builder(int mostRuns, Workspace workspace) {
      this.mostRuns = mostRuns;
      this.workspace = workspace;
    }

    public void add(int from, int positions) {
      if (positions == 0) {
        return;
      }
      count += positions;
      if (length > 0 && (start == NULLS ? from == NULLS : from == start + length)) {
        length += positions;
        return;
      }
      flush();
      start = from;
      length = positions;
    }

    /// One position, that many times.
    public void repeat(int position, int times) {
      for (int i = 0; i < times; i++) {
        add(position, 1);
      }
    }

    private void flush() {
      if (length == 0) {
        return;
      }
      if (address == 0) {
        address = workspace.scratch(8L * mostRuns);
      }
      long at = address + 8L * Objects.checkIndex(runs++, mostRuns);
      Native.putInt(at, start);
      Native.putInt(at + 4, length);
    }

    public Selection build() {
      int total = ArrowErrors.checkedCount(count);
      if (runs == 0) {
        return range(start, total);
      }
      flush();
      return new Selection(address, runs, total, 0);
    }
  }
}
