package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Column;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Fragments that compute every output between them, at most one on each back end.
///
/// @param fallbacks what runs elsewhere than was asked, each with its reason
public record PhysicalPlan(List<Fragment> fragments, List<String> fallbacks) {
  public PhysicalPlan {
    fragments = List.copyOf(fragments);
    fallbacks = List.copyOf(fallbacks);
  }

  /// Runs the fragments, and gives their columns in the order of the outputs.
  public MarkedRows run(RowRange range) {
    Map<Integer, Column> columns = new TreeMap<>();
    long failed = 0;
    long kept = 0;
    for (Fragment fragment : fragments) {
      MarkedRows rows = fragment.run(range);
      for (int i = 0; i < rows.columns().size(); i++) {
        columns.put(fragment.outputs().get(i), rows.columns().get(i));
      }
      failed = failed == 0 ? rows.failed() : range.combine(failed, rows.failed(), (a, b) -> a | b);
      kept = kept == 0 ? rows.kept() : kept;
    }
    return new MarkedRows(List.copyOf(columns.values()), failed, kept);
  }

  public boolean usesDevice() {
    return fragments.stream().anyMatch(fragment -> fragment.backend() == Backend.GPU);
  }

  /// The fragments that are not left to the reference evaluator.
  public Stream<FusedFragment> fused() {
    return fragments.stream()
        .filter(FusedFragment.class::isInstance)
        .map(FusedFragment.class::cast);
  }

  public CostEstimate cost() {
    return CostEstimate.sum(fragments.stream().map(Fragment::cost).toList());
  }
}
