package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.compile.LateOutputs;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.Evaluation;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import dev.arrayfuse.internal.runtime.order.BestRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Makes a query's result of the best rows of its scan. The outputs that could wait are computed
/// here, on the CPU, since the rows are few.
public final class Ranking implements AutoCloseable {
  private final LateOutputs split;
  private final @Nullable HostPlan plan;

  Ranking(LateOutputs split, PhysicalPlanner scan) {
    this.split = split;
    Query late = split.late();
    this.plan = late == null ? null : new HostPlan(late, Set.of(), scan);
  }

  /// For one call or stream.
  public BestRows start(BufferAllocator allocator) {
    return new BestRows(top(), allocator);
  }

  private Top top() {
    return Objects.requireNonNull(split.scan().projection().top());
  }

  public ResultRows finish(BestRows.Rows best, Arguments arguments, Workspace memory) {
    List<Column> all = new ArrayList<>(best.columns());
    Query late = split.late();
    if (late != null && plan != null) {
      int rows = best.count();
      List<Column> inputs =
          IntStream.range(0, late.inputs().shapes().size())
              .mapToObj(column -> all.get(split.carried().getOrDefault(column, 0)))
              .toList();
      InputBatch batch =
          plan.adapt(new InputBatch(inputs, rows, 0, 0, false, arguments, memory), memory);
      RowRange range =
          new RowRange(
              batch,
              0,
              rows,
              late.options().workers(),
              RowRange.OnFailure.RAISE,
              memory,
              new Journal(0, rows));
      all.addAll(Evaluation.survivors(late, range, plan.plan().run(range)).columns());
    }
    return new ResultRows(
        split.sources().stream().map(all::get).toList(), best.count(), null, null);
  }

  String explain() {
    Query late = split.late();
    String text = "\nBest rows: %d, by %s\n".formatted(top().rows(), Escapes.line(top().text()));
    return late == null || plan == null
        ? text
        : text + Explanation.ofLate(late.projection(), plan.plan());
  }

  @Override
  public void close() {
    if (plan != null) {
      plan.close();
    }
  }
}
