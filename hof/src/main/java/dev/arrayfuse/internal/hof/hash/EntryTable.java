package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.ir.Source;

/// What an expression gives for each entry of a dictionary.
public final class EntryTable implements Table {
  private final Column values;
  private final long failed;
  private final ColumnBuffers buffers;

  /// Wraps a result.
  ///
  /// @param failed the address of a bit for each entry, or 0 if none has failed
  /// @param memory holds both
  public EntryTable(Column values, long failed, Workspace memory) {
    this.values = values;
    this.failed = failed != 0 ? failed : clearBits(values.count(), memory);
    this.buffers = new ColumnBuffers(View.of(values, Selection.range(0, values.count()), memory));
  }

  public Column values() {
    return values;
  }

  @Override
  public InputBuffer buffer(Source.Input input) {
    return input.path().getFirst() == FAILED
        ? new InputBuffer(failed, 0, values.count(), 0)
        : buffers.get(input);
  }

  private static long clearBits(int count, Workspace memory) {
    long bits = memory.scratch((count + 7L) / 8);
    Bits.fill(bits, 0, count, false);
    return bits;
  }
}
