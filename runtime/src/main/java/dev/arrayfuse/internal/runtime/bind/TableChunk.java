package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.arrow.InputBuffers;
import dev.arrayfuse.internal.hof.backend.Residency;
import dev.arrayfuse.internal.hof.backend.Resident;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Consecutive rows of a resident table, and the buffers that programs have needed of them.
public final class TableChunk implements Resident, AutoCloseable {
  private final List<Column> columns;
  private final int rows;
  private final Workspace memory;
  private final Residency residency = new Residency();
  private final Map<Integer, View> views = new HashMap<>();
  private final Map<Source.Input, InputBuffer> buffers = new ConcurrentHashMap<>();
  private final Map<Source.Input, Optional<RowBlocks>> blocks = new HashMap<>();

  /// Takes over the memory that the columns are in.
  TableChunk(List<Column> columns, int rows, Workspace memory) {
    this.columns = columns;
    this.rows = rows;
    this.memory = memory;
  }

  public List<Column> columns() {
    return columns;
  }

  public int rows() {
    return rows;
  }

  long bytes() {
    return memory.bytes();
  }

  @Override
  public Residency residency() {
    return residency;
  }

  @Override
  public boolean has(Source.Input input) {
    return input.slot() >= 0 && input.slot() < columns.size();
  }

  @Override
  public InputBuffer buffer(Source.Input input) {
    InputBuffer known = buffers.get(input);
    return known != null ? known : find(input);
  }

  private synchronized InputBuffer find(Source.Input input) {
    View view =
        views.computeIfAbsent(
            input.slot(), slot -> View.of(columns.get(slot), Selection.range(0, rows), memory));
    return buffers.computeIfAbsent(input, _ -> InputBuffers.of(view, input));
  }

  /// For some of the rows. Their elements stay where they are among all, so nothing is checked
  /// again.
  public InputBuffer buffer(Source.Input input, int from, int to) {
    InputBuffer all = buffer(input);
    if (to - from == rows || !isPerRow(input)) {
      return all;
    }
    int count = to - from;
    if (input.storage() == Storage.BIT) {
      long bit = (long) all.bitOffset() + from;
      return all.isAllValid()
          ? new InputBuffer(0, 0, count, 0)
          : new InputBuffer(all.address() + (bit >>> 3), (int) bit & 7, count, 0);
    }
    long address = all.address() + input.storage().bytes(from);
    long total = 0;
    for (int i = 0; i < count && input.part() == Source.Part.LENGTHS; i++) {
      total += Native.getInt(address + 4L * i);
    }
    return new InputBuffer(address, 0, count, total, all.readable() - from);
  }

  private boolean isPerRow(Source.Input input) {
    Shape shape = columns.get(input.slot()).shape();
    for (int step : input.path()) {
      if (shape.layout() != Layout.STRUCT) {
        return shape.isText()
            && (input.part() == Source.Part.HEAD_WORDS || input.part() == Source.Part.TAIL_WORDS);
      }
      shape = shape.child(step);
    }
    return input.part() != Source.Part.ADDRESS;
  }

  @Override
  public synchronized @Nullable RowBlocks blocks(Source.Input values) {
    return blocks
        .computeIfAbsent(
            values,
            _ ->
                Optional.ofNullable(
                    RowBlocks.of(
                        buffer(values),
                        (int) values.storage().bytes(1),
                        buffer(RowBlocks.ofLists(values, Source.Part.STARTS)),
                        buffer(RowBlocks.ofLists(values, Source.Part.LENGTHS)),
                        memory)))
        .orElse(null);
  }

  @Override
  public void close() {
    residency.close();
    memory.close();
  }
}
