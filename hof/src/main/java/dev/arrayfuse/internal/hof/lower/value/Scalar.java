package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;

/// A value that has no parts.
public record Scalar(Value value, Value valid, Value failed) implements Lowered {
  /// One that is never null and never fails.
  public static Scalar of(Builder ir, Value value) {
    return new Scalar(value, ir.bool(true), ir.bool(false));
  }

  @Override
  public Domain level() {
    return value.domain().inner(valid.domain()).inner(failed.domain());
  }

  @Override
  public Scalar with(Value newValid, Value newFailed) {
    return new Scalar(value, newValid, newFailed);
  }
}
