package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;

/// A value that has no parts.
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
