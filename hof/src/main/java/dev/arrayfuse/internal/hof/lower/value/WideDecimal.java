package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.math.Int128;

/// A decimal whose type has more than 18 digits.
public record WideDecimal(Int128 unscaled, Value valid, Value failed) implements Lowered {
  @Override
  public Domain level() {
    return unscaled
        .carry()
        .domain()
        .inner(unscaled.low().domain())
        .inner(valid.domain())
        .inner(failed.domain());
  }

  @Override
  public WideDecimal with(Value newValid, Value newFailed) {
    return new WideDecimal(unscaled, newValid, newFailed);
  }
}
