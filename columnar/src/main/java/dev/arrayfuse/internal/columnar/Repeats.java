package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Positions of a column, each with how often it is repeated.
public final class Repeats {
  private final Workspace workspace;
  private final long runs;
  private int runCount;
  private int count;
  private @Nullable Selection selection;

  public Repeats(int mostRuns, Workspace workspace) {
    this.workspace = workspace;
    this.runs = workspace.scratch(8L * mostRuns);
  }

  public void add(int position, int times) {
    Native.putLong(runs + 8L * runCount++, (long) times << Integer.SIZE | position);
    count += times;
  }

  public Column of(Column column) {
    if (column.shape().layout() == Layout.FIXED
        && (column.width() == Integer.BYTES || column.width() == Long.BYTES)
        && column.nullCount() == 0) {
      return new Column(
          column.shape(),
          count,
          List.of(Columns.allValid(count, workspace), numbers(column)),
          List.of(),
          column.dictionary());
    }
    if (selection == null) {
      Selection.Builder all = new Selection.Builder(count, workspace);
      for (long run = runs; run < runs + 8L * runCount; run += 8) {
        all.repeat(Native.getInt(run), Native.getInt(run + 4));
      }
      selection = all.build();
    }
    return new Copier(workspace, Copier.Sharing.MEMORY).select(column, selection);
  }

  /// Writes 64 bytes at a time, so that a short run has no branch to mispredict.
  private ArrowBuf numbers(Column column) {
    int width = column.width();
    ArrowBuf numbers = workspace.allocate((long) count * width + 64);
    long source = column.address(1);
    long target = numbers.memoryAddress();
    for (long run = runs; run < runs + 8L * runCount; run += 8) {
      long value = Column.integer(source, width, Native.getInt(run));
      long word = width == Long.BYTES ? value : value << Integer.SIZE | (value & 0xFFFF_FFFFL);
      long end = target + (long) Native.getInt(run + 4) * width;
      for (; target < end; target += 64) {
        for (int i = 0; i < 64; i += Long.BYTES) {
          Native.putLong(Native.bounded(target) + i, word);
        }
      }
      target = end;
    }
    return numbers.slice(0, (long) count * width);
  }
}
