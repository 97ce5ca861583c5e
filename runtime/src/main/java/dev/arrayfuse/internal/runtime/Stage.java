package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Column;
import java.util.List;

/// The filter and some outputs, on one back end.
sealed interface Stage permits KernelStage, ReferenceStage {
  /// Each column has a value for every row of the job, though not a meaningful one in a row that is
  /// dropped or fails.
  ///
  /// @param failed the address of a bit per row
  /// @param kept the same, or 0 if there is no filter
  record Computed(List<Integer> outputs, List<Column> columns, long failed, long kept) {}

  Backend backend();

  List<Integer> outputs();

  /// How many higher-order functions it runs.
  int lambdas();

  Work work();

  /// The job has at least one row.
  Computed run(Job job);
}
