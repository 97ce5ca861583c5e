package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The casts of arrays, maps and structs, which cast what is inside them.
final class NestedCasts {
  private NestedCasts() {}

  static List<?> cast(Site site, List<?> value, Outcome outcome) {
    DataType from = site.parameters().getFirst();
    List<Site> inner = new ArrayList<>();
    List<DataType> targets = Types.children(site.result());
    for (DataType source : Types.children(from)) {
      inner.add(site.casting(source, targets.get(inner.size())));
    }
    if (!(from instanceof MapOf)) {
      return castEach(inner, value, outcome);
    }
    List<List<?>> entries = new ArrayList<>(value.size());
    RecordedOutcome report = new RecordedOutcome();
    for (Object entry : value) {
      entries.add(castEach(inner, (List<?>) entry, report));
      if (report.forwardFailure(outcome)) {
        break;
      }
      if (entries.getLast().getFirst() == null) {
        Conditions.failOnNullKey(outcome);
        break;
      }
    }
    return entries;
  }

  /// @param sites one for each value, or one for all
  private static List<?> castEach(List<Site> sites, List<?> values, Outcome outcome) {
    List<@Nullable Object> results = new ArrayList<>(values.size());
    for (Object value : values) {
      Interrupts.check();
      Site site = sites.get(Math.min(results.size(), sites.size() - 1));
      RecordedOutcome report = new RecordedOutcome();
      Object result = value == null ? null : Casts.cast(site, value, report);
      if (site.mode() != Mode.TRY && report.forwardFailure(outcome)) {
        break;
      }
      results.add(report.hasValue() ? result : null);
    }
    return results;
  }
}
