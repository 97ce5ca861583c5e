package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.bind.Errors;
import dev.arrayfuse.internal.runtime.exec.CpuCosts;
import dev.arrayfuse.internal.runtime.exec.Evaluation;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.MarkedRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import dev.arrayfuse.internal.runtime.exec.RowRange.OnFailure;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;

/// A projector for a host engine that words errors itself: it only marks the rows that fail or that
/// the filter drops. It works on the caller's thread, and many threads may share it.
public final class MarkingProjector implements AutoCloseable {
  /// Each column has a value for every row, though not a meaningful one in a marked row.
  ///
  /// @param failed the address of a bit per row, or 0 if nothing can fail
  /// @param kept the same, or 0 if there is no filter
  /// @param deviceBytes the inputs and outputs that the next call should have to fill a device, or
  ///   0 if such rows are for the CPU
  public record Marked(List<Column> columns, long failed, long kept, long deviceBytes) {}

  private final Dispatcher dispatcher;
  private final int loops;
  private final DoubleAdder cpuSeconds = new DoubleAdder();

  private MarkingProjector(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    this.loops =
        (int)
            dispatcher
                .usual()
                .fused()
                .flatMap(fragment -> fragment.program().call().withInner().stream())
                .filter(loop -> !loop.lambdas().isEmpty())
                .count();
  }

  /// Compiles for columns in the layouts of [ArrowTypes#field].
  public static MarkingProjector compile(Projection projection, Options options) {
    return new MarkingProjector(
        Projectors.dispatcher(
            ArrowTypes.schema(projection.columns()),
            null,
            projection,
            options.withWorkers(1),
            null));
  }

  /// Evaluates the rows `[from, to)`, of which there is at least one. The result lives in `memory`.
  ///
  /// @param isLent whether the result must not share memory with the columns
  public Marked run(List<Column> columns, boolean isLent, int from, int to, Workspace memory) {
    return Errors.translating(
        () -> {
          Arguments arguments = dispatcher.unbound().arguments(memory);
          long first = arguments.numberRows(to - from);
          InputBatch input =
              new InputBatch(columns, to, 0, first - from, isLent, arguments, memory);
          RowRange range =
              new RowRange(
                  input, from, to, 1, OnFailure.REJECT, memory, new Journal(first, to - from));
          MarkedRows rows = dispatcher.mark(range);
          cpuSeconds.add(CpuCosts.cpuSeconds(dispatcher.cost().amount(range), 1));
          return new Marked(
              Evaluation.columns(
                  dispatcher.query(),
                  range,
                  rows.columns(),
                  Selection.range(0, to - from),
                  Selection.range(from, to - from)),
              rows.failed(),
              rows.kept(),
              (long) dispatcher.deviceMorselBytes(input, cpuSeconds.sum()));
        });
  }

  /// How many loops over elements one call runs.
  public int loops() {
    return loops;
  }

  /// What the device has done for all callers together.
  public Tally tally() {
    return dispatcher.meter().tally();
  }

  public String explain() {
    return Errors.translating(dispatcher::explain);
  }

  /// Frees the kernels. No call may be in progress.
  @Override
  public void close() {
    dispatcher.lifetime().close();
  }
}
