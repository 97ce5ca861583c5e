package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.runtime.Job.OnFailure;
import dev.arrayfuse.internal.runtime.Stage.Computed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Runs a job, and keeps the rows that pass the filter and do not fail.
final class Evaluation {
  private Evaluation() {}

  static Outcome run(Query query, Job job) {
    Interrupts.check();
    int rows = job.rows();
    if (rows == 0) {
      return empty(query, job);
    }
    List<Computed> stages = query.router().run(job);
    long failed = failed(stages, job);
    long kept = stages.isEmpty() ? 0 : stages.getFirst().kept();
    int firstFailed = failed == 0 ? rows : (int) Bits.nextSet(failed, 0, rows);
    Outcome rejected = null;
    ArrayFuseException failure = null;
    if (firstFailed < rows && job.onFailure() == OnFailure.REJECT) {
      rejected = query.rejects().of(query.projection(), job, failed);
      kept = without(kept, failed, job);
    } else if (firstFailed < rows) {
      failure =
          Replay.failures(query.projection(), job, failed, firstFailed + 1)
              .getFirst()
              .toException();
      if (job.onFailure() == OnFailure.RAISE) {
        throw failure;
      }
      rows = firstFailed;
    }
    Selection ofJob = survivors(kept, rows, 0, job);
    Selection ofInput = job.from() == 0 ? ofJob : survivors(kept, rows, job.from(), job);
    return new Outcome(
        columns(query, job, stages, ofJob, ofInput), ofJob.count(), rejected, failure);
  }

  private static Outcome empty(Query query, Job job) {
    Copier copier = new Copier(job.memory(), Copier.Sharing.MEMORY);
    List<Column> columns = new ArrayList<>();
    for (int output = 0; output < query.projection().outputs().size(); output++) {
      columns.add(copier.join(query.outputs().shape(output), List.of()));
    }
    return new Outcome(columns, 0, null, null);
  }

  /// By output, with a gap for each that is a bare column.
  static Column[] computedColumns(Query query, List<Computed> stages) {
    Column[] columns = new Column[query.projection().outputs().size()];
    for (Computed stage : stages) {
      for (int i = 0; i < stage.outputs().size(); i++) {
        columns[stage.outputs().get(i)] = stage.columns().get(i);
      }
    }
    return columns;
  }

  private static List<Column> columns(
      Query query, Job job, List<Computed> stages, Selection ofJob, Selection ofInput) {
    List<Projection.Output> outputs = query.projection().outputs();
    Column[] columns = computedColumns(query, stages);
    Copier copier = new Copier(job.memory(), Copier.Sharing.MEMORY);
    boolean isWhole = ofJob.count() == job.rows();
    Crew.forEach(
        !isWhole && CostModel.isWorthSharing((long) Long.BYTES * job.rows() * columns.length)
            ? job.workers()
            : 1,
        columns.length,
        output -> {
          int passed = Query.passedColumn(outputs.get(output));
          if (passed >= 0) {
            columns[output] = job.input().select(passed, ofInput, job.memory());
          } else {
            Column survivors = isWhole ? columns[output] : copier.select(columns[output], ofJob);
            columns[output] = query.outputs().finish(output, survivors, job.memory());
          }
        });
    return Arrays.asList(columns);
  }

  private static Selection survivors(long kept, int rows, int from, Job job) {
    return kept == 0
        ? Selection.range(from, rows)
        : Selection.ofBits(kept, rows, from, job.memory());
  }

  /// The rows that fail in any stage, or 0 if there is no stage.
  static long failed(List<Computed> stages, Job job) {
    if (stages.size() < 2) {
      return stages.isEmpty() ? 0 : stages.getFirst().failed();
    }
    long bytes = (job.rows() + 7L) / 8;
    long any = job.memory().scratch(bytes);
    for (long at = 0; at < bytes; at++) {
      int bits = 0;
      for (int stage = 0; stage < stages.size(); stage++) {
        bits |= Native.getByte(stages.get(stage).failed() + at);
      }
      Native.putByte(any + at, (byte) bits);
    }
    return any;
  }

  private static long without(long kept, long failed, Job job) {
    long bytes = (job.rows() + 7L) / 8;
    long left = job.memory().scratch(bytes);
    for (long at = 0; at < bytes; at++) {
      int bits = kept == 0 ? -1 : Native.getByte(kept + at);
      Native.putByte(left + at, (byte) (bits & ~Native.getByte(failed + at)));
    }
    return left;
  }
}
