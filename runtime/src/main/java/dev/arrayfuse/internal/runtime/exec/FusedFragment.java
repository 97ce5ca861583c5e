package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.plan.Part;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A program of fused loops on the CPU or on a device. It is compiled when it first runs.
public final class FusedFragment implements Fragment, AutoCloseable {
  private final Engine engine;
  private final Part part;
  private final List<Shape> shapes;
  private final CostEstimate cost;
  private final Tally tally;
  private final int lambdas;
  private final List<StoreSize> sizes;
  private final IdentityHashMap<Store, Integer> indexes;
  private volatile @Nullable Executable executable;

  /// @param shapes one for each of the part's outputs
  public FusedFragment(
      Engine engine, Part part, List<Shape> shapes, CostEstimate cost, Tally tally) {
    Program program = part.program();
    this.engine = engine;
    this.part = part;
    this.shapes = shapes;
    this.cost = cost;
    this.tally = tally;
    this.lambdas =
        program.call().withInner().stream().mapToInt(loop -> loop.lambdas().size()).sum();
    this.sizes = program.results().stream().map(store -> StoreSize.of(store, program)).toList();
    this.indexes = ColumnAssembly.indexes(part);
  }

  public Engine engine() {
    return engine;
  }

  public Program program() {
    return part.program();
  }

  @Override
  public Backend backend() {
    return engine instanceof Device ? Backend.GPU : Backend.CPU;
  }

  @Override
  public List<Integer> outputs() {
    return part.outputs();
  }

  @Override
  public int lambdas() {
    return lambdas;
  }

  @Override
  public CostEstimate cost() {
    return cost;
  }

  public Executable executable() {
    Executable compiled = executable;
    return compiled != null ? compiled : compile();
  }

  private synchronized Executable compile() {
    Executable compiled = executable;
    if (compiled == null) {
      compiled = engine.compile(part.program());
      executable = compiled;
    }
    return compiled;
  }

  @Override
  public MarkedRows run(RowRange range) {
    int rows = range.rows();
    ColumnAssembly assembly =
        new ColumnAssembly(indexes, fill(range), range.input(), range.memory());
    List<Column> columns = new ArrayList<>(shapes.size());
    for (int i = 0; i < shapes.size(); i++) {
      columns.add(assembly.column(part.layouts().get(i), shapes.get(i), rows));
    }
    Store kept = part.kept();
    return new MarkedRows(
        columns,
        assembly.address(part.failed(), rows),
        kept == null ? 0 : assembly.address(kept, rows));
  }

  private StoreBuffer[] fill(RowRange range) {
    InputBatch input = range.input();
    int workers = engine instanceof Device ? 1 : range.workers();
    double shares = workers == 1 ? 1 : CpuCosts.shares(cost.amount(range), workers);
    int[] cuts = input.cut(cost.slots(), range.from(), range.to(), shares);
    if (cuts.length == 2) {
      StoreBuffer[] whole = attempt(range, range.from(), range.to(), noWindows(), range.memory());
      if (whole != null) {
        return whole;
      }
      cuts = halves(input, range.from(), range.to());
    }
    return fillInShares(range, cuts, workers);
  }

  private StoreBuffer[] fillInShares(RowRange range, int[] cuts, int workers) {
    SharedStores stores = new SharedStores(sizes, range, cuts);
    List<List<StoreBuffer[]>> runs =
        Stream.<List<StoreBuffer[]>>generate(ArrayList::new).limit(cuts.length - 1L).toList();
    try (Workspace parts = new Workspace(range.memory().allocator())) {
      TaskGroup.forEach(
          workers,
          runs.size(),
          i -> split(range, cuts[i], cuts[i + 1], stores.windows(i, parts), parts, runs.get(i)));
      return stores.join(runs.stream().flatMap(List::stream).toList());
    }
  }

  /// Runs the rows, halving them for as long as the back end finds them too many.
  private void split(
      RowRange range,
      int from,
      int to,
      @Nullable StoreBuffer[] windows,
      Workspace memory,
      List<StoreBuffer[]> runs) {
    StoreBuffer[] results = attempt(range, from, to, windows, memory);
    if (results != null) {
      runs.add(results);
      return;
    }
    int middle = halves(range.input(), from, to)[1];
    split(range, from, middle, noWindows(), memory, runs);
    split(range, middle, to, noWindows(), memory, runs);
  }

  private int[] halves(InputBatch input, int from, int to) {
    if (to - from == 1) {
      throw new DeviceException(
          "Row " + (input.firstRow() + from) + " alone is too large for " + engine.name() + ".");
    }
    return input.cut(cost.slots(), from, to, 2);
  }

  /// Null if the rows are too many for the back end.
  private StoreBuffer @Nullable [] attempt(
      RowRange range, int from, int to, @Nullable StoreBuffer[] windows, Workspace memory) {
    try (Workspace scratch = new Workspace(memory.allocator())) {
      BackendBatch run =
          new BackendBatch(
              part.program(),
              sizes,
              range.input(),
              from,
              to,
              windows,
              memory,
              engine.resultPool(),
              scratch,
              tally);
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

  private @Nullable StoreBuffer[] noWindows() {
    return new StoreBuffer[sizes.size()];
  }

  @Override
  public synchronized void close() {
    Executable compiled = executable;
    if (compiled != null) {
      compiled.close();
    }
  }
}
