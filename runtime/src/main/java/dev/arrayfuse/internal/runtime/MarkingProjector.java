package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.runtime.Job.OnFailure;
import dev.arrayfuse.internal.runtime.Stage.Computed;
import java.util.Arrays;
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

  private final Query query;
  private final Bindings bindings;
  private final int loops;
  private final DoubleAdder cpuSeconds = new DoubleAdder();

  private MarkingProjector(Query query) {
    this.query = query;
    this.bindings = Bindings.unbound(query.projection().parameters(), query.router().constants());
    this.loops =
        query.router().usual().stages().stream()
            .mapToInt(
                stage -> stage instanceof KernelStage fused ? Loops.fused(fused.program()) : 0)
            .sum();
  }

  /// Compiles for columns in the layouts of [ArrowTypes#field].
  public static MarkingProjector compile(Projection projection, Options options) {
    return new MarkingProjector(
        ((QueryProjector)
                Projectors.compile(
                    ArrowTypes.schema(projection.columns()),
                    null,
                    projection,
                    options.withWorkers(1),
                    null))
            .query());
  }

  /// Evaluates the rows `[from, to)`, of which there is at least one. The result lives in `memory`.
  ///
  /// @param isLent whether the result must not share memory with the columns
  public Marked run(List<Column> columns, boolean isLent, int from, int to, Workspace memory) {
    return Errors.translating(
        () -> {
          Input input = new Input(columns, to, 0, isLent, bindings.arguments(memory), memory);
          Job job =
              new Job(input, from, to, 1, OnFailure.REJECT, memory, new Journal(from, to - from));
          List<Computed> stages = query.router().run(job);
          cpuSeconds.add(CostModel.cpuSeconds(query.router().work().amount(input, from, to), 1));
          return new Marked(
              columns(job, stages),
              Evaluation.failed(stages, job),
              stages.isEmpty() ? 0 : stages.getFirst().kept(),
              (long) query.router().deviceMorselBytes(input, cpuSeconds.sum()));
        });
  }

  private List<Column> columns(Job job, List<Computed> stages) {
    List<Projection.Output> outputs = query.projection().outputs();
    Column[] columns = Evaluation.computedColumns(query, stages);
    for (int output = 0; output < columns.length; output++) {
      int passed = Query.passedColumn(outputs.get(output));
      if (passed >= 0) {
        columns[output] =
            job.input().select(passed, Selection.range(job.from(), job.rows()), job.memory());
      }
    }
    return Arrays.asList(columns);
  }

  /// How many loops over elements one call runs.
  public int loops() {
    return loops;
  }

  /// What the device has done for all callers together.
  public Tally tally() {
    return query.router().meter().tally();
  }

  public String explain() {
    return Errors.translating(() -> Explanation.of(query));
  }

  /// Frees the kernels. No call may be in progress.
  @Override
  public void close() {
    query.close();
  }
}
