package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.runtime.MarkingProjector;
import dev.arrayfuse.internal.runtime.MarkingProjector.Marked;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/// Runs one task's rows through the fused loops, a morsel at a time. It owns the task's memory.
final class TaskEvaluator implements AutoCloseable {
  /// The rows `[from, to)` of the morsel, which are good until the next piece.
  ///
  /// @param marked null if they are left to Spark
  record Piece(List<Column> inputs, int from, int to, @Nullable Marked marked) {}

  private final TaskContext task;
  private final NodeSpec spec;
  private final NodeMetrics metrics;
  private final Feed<?> feed;
  private final TaskMemory memory;
  private final RowBuffer morsel;
  private final Workspace results;
  private final SharedProjectors.Lease lease;
  private List<Column> inputs = List.of();
  private int done;
  private int pieceRows;

  TaskEvaluator(TaskContext task, NodeSpec spec, NodeMetrics metrics, Feed<?> feed) {
    this.task = task;
    this.spec = spec;
    this.metrics = metrics;
    this.feed = feed;
    this.memory = new TaskMemory(task.taskMemoryManager());
    this.morsel = new RowBuffer(spec, memory.allocator());
    this.results = new Workspace(memory.allocator());
    this.lease = SharedProjectors.acquire(spec.id());
  }

  NodeSpec spec() {
    return spec;
  }

  NodeMetrics metrics() {
    return metrics;
  }

  RowBuffer morsel() {
    return morsel;
  }

  /// It is emptied for each piece.
  Workspace results() {
    return results;
  }

  /// Null at the end of the rows.
  @Nullable Piece next() {
    task.killTaskIfInterrupted();
    results.close();
    if (done == morsel.rows()) {
      done = 0;
      memory.trim();
      if (!feed.refill(morsel)) {
        return null;
      }
      inputs = morsel.inputs();
      pieceRows = morsel.rows();
      metrics.inputRows().add(morsel.rows());
    }
    MarkingProjector projector = lease.projector(spec);
    Piece piece = projector == null ? new Piece(inputs, done, morsel.rows(), null) : run(projector);
    done = piece.to();
    return piece;
  }

  /// Halves the rows while they need too much memory, or meet another of our limits.
  private Piece run(MarkingProjector projector) {
    long start = System.nanoTime();
    try {
      while (true) {
        int to = Math.min(morsel.rows(), done + pieceRows);
        try {
          return new Piece(inputs, done, to, attempt(projector, to));
        } catch (ArrayFuseException e) {
          task.killTaskIfInterrupted();
          FusedWork.rethrowIfFatal(e);
          results.close();
          if (to - done == 1) {
            return new Piece(inputs, done, to, null);
          }
          pieceRows = (to - done) / 2;
        }
      }
    } finally {
      metrics.time().add(System.nanoTime() - start);
      // The tasks share the tally, so one may report another's bytes. The totals are right.
      metrics.bytesToDevice().add(projector.tally().bytesUp().sumThenReset());
      metrics.bytesFromDevice().add(projector.tally().bytesDown().sumThenReset());
    }
  }

  private Marked attempt(MarkingProjector projector, int to) {
    BufferAllocator allocator = memory.allocator();
    long before = allocator.getAllocatedMemory();
    // A columnar parent may keep its vectors, while the morsel is filled again.
    boolean isLent = spec.delivery() == Delivery.BATCHES;
    Marked marked = memory.refusable(() -> projector.run(inputs, isLent, done, to, results));
    morsel.adapt(to - done, allocator.getAllocatedMemory() - before, marked.deviceBytes());
    metrics.batches().add(1);
    metrics.loops().add(projector.loops());
    return marked;
  }

  @Override
  public void close() {
    try (memory;
        lease) {
      results.close();
      morsel.close();
    }
  }
}
