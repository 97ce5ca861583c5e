package dev.arrayfuse.internal.runtime;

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
final class KernelStage implements Stage, AutoCloseable {
  private final Engine engine;
  private final Part part;
  private final List<Shape> shapes;
  private final Work work;
  private final Tally tally;
  private final int lambdas;
  private final List<StoreSize> sizes;
  private final IdentityHashMap<Store, Integer> indexes;
  private volatile @Nullable Executable executable;

  /// @param shapes one for each of the part's outputs
  KernelStage(Engine engine, Part part, List<Shape> shapes, Work work, Tally tally) {
    Program program = part.program();
    this.engine = engine;
    this.part = part;
    this.shapes = shapes;
    this.work = work;
    this.tally = tally;
    this.lambdas = Loops.lambdas(program);
    this.sizes = program.results().stream().map(store -> StoreSize.of(store, program)).toList();
    this.indexes = Assembly.indexes(part);
  }

  Engine engine() {
    return engine;
  }

  Program program() {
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
  public Work work() {
    return work;
  }

  Executable executable() {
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
  public Computed run(Job job) {
    int rows = job.rows();
    Assembly assembly = new Assembly(indexes, fill(job), job.memory());
    List<Column> columns = new ArrayList<>(shapes.size());
    for (int i = 0; i < shapes.size(); i++) {
      columns.add(assembly.column(part.layouts().get(i), shapes.get(i), rows));
    }
    Store kept = part.kept();
    return new Computed(
        part.outputs(),
        columns,
        assembly.address(part.failed(), rows),
        kept == null ? 0 : assembly.address(kept, rows));
  }

  private StoreBuffer[] fill(Job job) {
    Input input = job.input();
    int workers = engine instanceof Device ? 1 : job.workers();
    double ranges =
        workers == 1 ? 1 : CostModel.shares(work.amount(input, job.from(), job.to()), workers);
    int[] cuts = input.cut(work.slots(), job.from(), job.to(), ranges);
    if (cuts.length == 2) {
      StoreBuffer[] whole = attempt(job, job.from(), job.to(), noWindows(), job.memory());
      if (whole != null) {
        return whole;
      }
      cuts = halves(input, job.from(), job.to());
    }
    return fillInRanges(job, cuts, workers);
  }

  private StoreBuffer[] fillInRanges(Job job, int[] cuts, int workers) {
    SharedStores stores = new SharedStores(sizes, job, cuts);
    List<List<StoreBuffer[]>> runs =
        Stream.<List<StoreBuffer[]>>generate(ArrayList::new).limit(cuts.length - 1L).toList();
    try (Workspace parts = new Workspace(job.memory().allocator())) {
      Crew.forEach(
          workers,
          runs.size(),
          i -> split(job, cuts[i], cuts[i + 1], stores.windows(i, parts), parts, runs.get(i)));
      return stores.join(runs.stream().flatMap(List::stream).toList());
    }
  }

  /// Runs the rows, halving them for as long as the back end finds them too many.
  private void split(
      Job job,
      int from,
      int to,
      @Nullable StoreBuffer[] windows,
      Workspace memory,
      List<StoreBuffer[]> runs) {
    StoreBuffer[] results = attempt(job, from, to, windows, memory);
    if (results != null) {
      runs.add(results);
      return;
    }
    int middle = halves(job.input(), from, to)[1];
    split(job, from, middle, noWindows(), memory, runs);
    split(job, middle, to, noWindows(), memory, runs);
  }

  private int[] halves(Input input, int from, int to) {
    if (to - from == 1) {
      throw new DeviceException(
          "Row " + (input.firstRow() + from) + " alone is too large for " + engine.name() + ".");
    }
    return input.cut(work.slots(), from, to, 2);
  }

  /// Null if the rows are too many for the back end.
  private StoreBuffer @Nullable [] attempt(
      Job job, int from, int to, @Nullable StoreBuffer[] windows, Workspace memory) {
    try (Workspace scratch = new Workspace(memory.allocator())) {
      Run run =
          new Run(
              part.program(),
              sizes,
              job.input(),
              from,
              to,
              windows,
              memory,
              engine.resultPool(),
              scratch,
              tally);
      if (job.journal().recording(() -> executable().run(run))) {
        return run.results();
      }
      for (StoreBuffer result : run.results()) {
        result.release();
      }
      return null;
    } finally {
      // The garbage collector frees the tables of parameters.
      Reference.reachabilityFence(job);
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
