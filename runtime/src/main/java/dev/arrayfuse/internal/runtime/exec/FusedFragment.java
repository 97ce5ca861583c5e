package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.backend.WantedRows;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.lower.Layout;
import dev.arrayfuse.internal.hof.plan.Part;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A program of fused loops on the CPU, on a device, or shared between the two. It is compiled when
/// it first runs.
public final class FusedFragment implements Fragment, AutoCloseable {
  private final Processor processor;
  private final @Nullable Processor partner;
  private final Part part;
  private final List<Shape> shapes;
  private final CostEstimate cost;
  private final int lambdas;
  private final IdentityHashMap<Store, Integer> indexes;

  /// Prepares a part to run.
  ///
  /// @param shapes one for each of the part's outputs
  /// @param top the rows that are wanted, if the part alone decides which those are
  public FusedFragment(
      Engine engine,
      Part part,
      List<Shape> shapes,
      CostEstimate cost,
      @Nullable Top top,
      Tally tally) {
    this(
        new Processor(engine, part.program(), wanted(part, top), cost, tally),
        null,
        part,
        shapes,
        cost);
  }

  private FusedFragment(
      Processor processor,
      @Nullable Processor partner,
      Part part,
      List<Shape> shapes,
      CostEstimate cost) {
    this.processor = processor;
    this.partner = partner;
    this.part = part;
    this.shapes = shapes;
    this.cost = cost;
    this.lambdas =
        part.program().call().withInner().stream().mapToInt(loop -> loop.lambdas().size()).sum();
    this.indexes = ColumnAssembly.indexes(part);
  }

  /// A device orders rows only by numbers, and only if no result has a length of its own.
  private static @Nullable WantedRows wanted(Part part, @Nullable Top top) {
    Store kept = part.kept();
    if (kept == null) {
      return null;
    }
    List<WantedRows.SortKey> order = new ArrayList<>();
    boolean isOrdered =
        top != null && part.program().results().stream().allMatch(WantedRows::isPerRow);
    for (Top.Key key : top == null ? List.<Top.Key>of() : top.keys()) {
      switch (part.layouts().get(part.outputs().indexOf(key.column()))) {
        case Layout.Scalars(Store validity, Store values) ->
            order.add(sortKey(key, validity, values, false));
        case Layout.Decimals(Store validity, Store low, Store high) ->
            order.addAll(
                List.of(sortKey(key, validity, high, false), sortKey(key, validity, low, true)));
        default -> isOrdered = false;
      }
    }
    return new WantedRows(
        kept,
        part.failed(),
        isOrdered ? order : List.of(),
        top == null ? Long.MAX_VALUE : top.rows());
  }

  private static WantedRows.SortKey sortKey(
      Top.Key key, Store validity, Store values, boolean isUnsigned) {
    return new WantedRows.SortKey(
        validity, values, isUnsigned, key.isDescending(), key.hasNullsFirst());
  }

  /// The same kernels, while the workers that they leave idle take rows too. It need not be closed.
  public FusedFragment sharedWith(Engine cpu) {
    return new FusedFragment(processor, processor.on(cpu), part, shapes, cost);
  }

  public Engine engine() {
    return processor.engine();
  }

  public Program program() {
    return part.program();
  }

  @Override
  public Backend backend() {
    return engine() instanceof Device ? Backend.GPU : Backend.CPU;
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

  /// The work of some rows, with only the bytes that would cross a device's bus.
  public CostEstimate.Amount traffic(InputBatch input, int from, int to) {
    return processor.traffic(input, from, to);
  }

  public Executable executable() {
    return processor.executable();
  }

  @Override
  public MarkedRows run(RowRange range) {
    int rows = range.rows();
    ColumnAssembly assembly =
        new ColumnAssembly(
            indexes, Shares.fill(range, cost, processor, partner), range.input(), range.memory());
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

  @Override
  public void close() {
    processor.close();
  }
}
