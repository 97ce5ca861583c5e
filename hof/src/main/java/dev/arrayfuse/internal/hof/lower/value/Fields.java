package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;

/// A struct. Its fields are separate values, so one that nothing uses is never read or computed. It
/// has failed if any of them has, so they never hold a failure.
public record Fields(List<Lowered> fields, Value valid, Value failed) implements Lowered {
  @Override
  public Domain level() {
    return fields.stream()
        .map(Lowered::level)
        .reduce(valid.domain().inner(failed.domain()), Domain::inner);
  }

  @Override
  public Fields with(Value newValid, Value newFailed) {
    return new Fields(fields, newValid, newFailed);
  }
}
