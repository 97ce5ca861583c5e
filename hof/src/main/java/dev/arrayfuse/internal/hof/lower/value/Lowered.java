package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;

/// An expression as IR values. Where it has failed, all else is garbage; where it is not valid, its
/// contents are.
public sealed interface Lowered permits Scalar, WideDecimal, Elements, Fields {
  Value valid();

  Value failed();

  /// The innermost domain that any part of it depends on.
  Domain level();

  /// The same contents, null in at least the same places.
  Lowered with(Value valid, Value failed);
}
