package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.Backend;
import java.util.List;

/// The filter and some outputs, on one back end.
public sealed interface Fragment permits FusedFragment, ReferenceFragment {
  Backend backend();

  List<Integer> outputs();

  /// How many higher-order functions it runs.
  int lambdas();

  CostEstimate cost();

  /// Gives a column for each of [#outputs]. The range has at least one row.
  MarkedRows run(RowRange range);
}
