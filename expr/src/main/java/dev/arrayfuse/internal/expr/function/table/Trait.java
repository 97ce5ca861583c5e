package dev.arrayfuse.internal.expr.function.table;

/// What Spark's optimizer, Spark's settings or a test of answers must know about a function.
public enum Trait {
  /// The optimizer does not replace the call by a null among its arguments, so those before the
  /// null can still fail.
  KEPT_BESIDE_NULL,
  /// The optimizer gathers the constants in a chain of its calls on integers.
  ASSOCIATIVE,
  /// It checks and normalizes the keys of the map that it gives.
  BUILDS_MAP,
  USES_TIME_PATTERN,
  MAPS_CASE,
  /// The optimizer drops a call of such a function from the argument of another.
  REPLACES_CASE,
  SPLITS_BY_REGEX,
  ROUNDS_TO_SCALE,

  READS_JSON,
  WRITES_JSON,
  /// Two compilations of one text can give different answers.
  READS_CLOCK,
  /// Its values are not Spark's, even with the same seed.
  RANDOM
}
