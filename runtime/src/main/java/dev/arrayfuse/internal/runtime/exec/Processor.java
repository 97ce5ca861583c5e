package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.backend.WantedRows;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import dev.arrayfuse.internal.runtime.exec.CostEstimate.Amount;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One program on one back end, which fills the stores of any rows.
final class Processor {
  private final Engine engine;
  private final Program program;
  private final @Nullable WantedRows wanted;
  private final CostEstimate cost;
  private final Tally tally;
  private final List<StoreSize> sizes;
  private volatile @Nullable Executable executable;

  Processor(
      Engine engine, Program program, @Nullable WantedRows wanted, CostEstimate cost, Tally tally) {
    this.engine = engine;
    this.program = program;
    this.wanted = wanted;
    this.cost = cost;
    this.tally = tally;
    this.sizes = program.results().stream().map(store -> StoreSize.of(store, program)).toList();
  }

  Processor on(Engine other) {
    return new Processor(other, program, wanted, cost, tally);
  }

  Engine engine() {
    return engine;
  }

  List<StoreSize> sizes() {
    return sizes;
  }

  Tally tally() {
    return tally;
  }

  Executable executable() {
    Executable compiled = executable;
    return compiled != null ? compiled : compile();
  }

  private synchronized Executable compile() {
    Executable compiled = executable;
    if (compiled == null) {
      compiled =
          wanted != null && engine instanceof Device device
              ? device.compile(program, wanted)
              : engine.compile(program);
      executable = compiled;
    }
    return compiled;
  }

  Amount traffic(InputBatch input, int from, int to) {
    Amount all = cost.amount(input, from, to);
    TableChunk chunk = input.resident();
    boolean stays =
        chunk != null
            && engine instanceof Device device
            && device.mayKeep(
                chunk.residency(), (long) cost.amount(input, 0, input.rows()).bytesIn());
    double returned =
        wanted == null || wanted.order().isEmpty() ? 1 : Math.min(1, wanted.limit() / all.rows());
    return new Amount(
        all.rows(),
        all.operations(),
        all.ordered(),
        stays ? 0 : all.bytesIn(),
        returned * all.bytesOut());
  }

  /// Runs the rows, halving them for as long as the back end finds them too many.
  void fill(
      RowRange range,
      int from,
      int to,
      @Nullable StoreBuffer[] windows,
      Workspace memory,
      Tally counts,
      List<StoreBuffer[]> runs) {
    StoreBuffer[] results = attempt(range, from, to, windows, memory, counts);
    if (results != null) {
      runs.add(results);
      return;
    }
    int middle = halves(range.input(), from, to)[1];
    fill(range, from, middle, noWindows(), memory, counts, runs);
    fill(range, middle, to, noWindows(), memory, counts, runs);
  }

  int[] halves(InputBatch input, int from, int to) {
    if (to - from == 1) {
      throw new DeviceException(
          "Row " + (input.firstRow() + from) + " alone is too large for " + engine.name() + ".");
    }
    return input.cut(cost.slots(), from, to, 2);
  }

  /// Null if the rows are too many for the back end.
  StoreBuffer @Nullable [] attempt(
      RowRange range,
      int from,
      int to,
      @Nullable StoreBuffer[] windows,
      Workspace memory,
      Tally counts) {
    try (Workspace scratch = new Workspace(memory.allocator())) {
      TableChunk chunk = range.input().resident();
      TableChunk kept = chunk != null && executable().keep(chunk, counts) ? chunk : null;
      BackendBatch run =
          new BackendBatch(
              program,
              sizes,
              range.input(),
              from,
              to,
              kept,
              windows,
              memory,
              engine.resultPool(),
              scratch,
              counts);
      if (range.journal().recording(() -> executable().run(run))) {
        return run.results();
      }
      for (StoreBuffer result : run.results()) {
        result.release();
      }
      return null;
    } finally {
      // The garbage collector frees the tables of parameters.
      Reference.reachabilityFence(range);
    }
  }

  @Nullable StoreBuffer[] noWindows() {
    return new StoreBuffer[sizes.size()];
  }

  synchronized void close() {
    Executable compiled = executable;
    if (compiled != null) {
      compiled.close();
    }
  }
}
