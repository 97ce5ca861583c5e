package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;

/// A boolean or a number.
record Scalar(Value value, Value valid, Value failed) implements Lowered {
  @Override
  public Domain level() {
    return value.domain().inner(valid.domain()).inner(failed.domain());
  }

  @Override
  public Scalar with(Value newValid, Value newFailed) {
    return new Scalar(value, newValid, newFailed);
  }
}
