package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.arrow.InputBuffers;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.backend.Resident;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// What a back end sees of some rows. Every input is checked before it gets any.
final class BackendBatch implements Batch {

  /// A vector that outlives the others keeps all of their block alive.
  private static final long LARGEST_SHARED_BLOCK = 2 << 20;

  private final int rows;
  private final int from;
  private final @Nullable TableChunk resident;
  private final @Nullable Object[] constants;
  private final InputBuffer[] inputs;
  private final StoreBuffer[] results;
  private final Workspace scratch;
  private final Tally tally;

  /// @param windows for each result, a buffer that was made ready for it, or null
  /// @param memory holds the other results, from `pool` if it can
  BackendBatch(
      Program program,
      List<StoreSize> sizes,
      InputBatch input,
      int from,
      int to,
      @Nullable TableChunk resident,
      @Nullable StoreBuffer[] windows,
      Workspace memory,
      BlockPool pool,
      Workspace scratch,
      Tally tally) {
    this.rows = to - from;
    this.from = from;
    this.resident = resident;
    this.constants = new Object[program.inputs().size()];
    this.scratch = scratch;
    this.tally = tally;
    this.inputs = new InputBuffer[program.inputs().size()];
    Map<Integer, View> views = new HashMap<>();
    for (int i = 0; i < inputs.length; i++) {
      Source.Input source = program.inputs().get(i);
      Table table = input.table(source.slot());
      constants[i] = input.isParameter(source.slot()) ? input.constant(source.slot()) : null;
      if (source.equals(Source.Input.FIRST_ROW)) {
        inputs[i] = cell(input.firstNumber() + from, scratch);
      } else if (resident != null && resident.has(source)) {
        inputs[i] = resident.buffer(source, from, to);
      } else if (table != null) {
        inputs[i] = table.buffer(source);
      } else {
        inputs[i] =
            InputBuffers.of(
                views.computeIfAbsent(source.slot(), slot -> input.view(slot, from, to, scratch)),
                source);
      }
    }
    this.results = new StoreBuffer[sizes.size()];
    long[] knownBytes = new long[results.length];
    for (int i = 0; i < results.length; i++) {
      StoreBuffer window = windows[i];
      StoreSize size = sizes.get(i);
      long count = rows;
      if (size.exact() && !size.perRow()) {
        // Refuse now, and not after gigabytes have been computed.
        count =
            ArrowErrors.checkedCount(
                inputs[size.lengths()].total() * (input.isParameter(size.slot()) ? rows : 1));
      }
      results[i] = window != null ? window : new StoreBuffer(size.storage(), memory, pool);
      knownBytes[i] = size.exact() && window == null ? results[i].bytesFor(count) : 0;
    }
    allocateTogether(knownBytes, memory, pool);
  }

  /// Arrow's accounting for each allocation would take a tenth of a morsel's time.
  private void allocateTogether(long[] bytes, Workspace memory, BlockPool pool) {
    long total = 0;
    for (long each : bytes) {
      total += each;
    }
    if (total == 0 || total > LARGEST_SHARED_BLOCK) {
      return;
    }
    ArrowBuf block = memory.allocate(total, pool);
    long used = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] > 0) {
        results[i].moveTo(block.slice(used, bytes[i]), 0);
        used += bytes[i];
      }
    }
  }

  private static InputBuffer cell(long value, Workspace scratch) {
    long address = scratch.scratch(Long.BYTES);
    Native.putLong(address, value);
    return new InputBuffer(address, 0, 1, 0);
  }

  StoreBuffer[] results() {
    return results;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public InputBuffer input(int index) {
    return inputs[index];
  }

  @Override
  public @Nullable Resident resident() {
    return resident;
  }

  @Override
  public int firstResidentRow() {
    return from;
  }

  @Override
  public @Nullable Object constant(int index) {
    return constants[index];
  }

  @Override
  public OutputBuffer result(int index) {
    return results[index];
  }

  @Override
  public OutputBuffer temporary(Storage storage) {
    return new StoreBuffer(storage, scratch);
  }

  @Override
  public Tally tally() {
    return tally;
  }
}
