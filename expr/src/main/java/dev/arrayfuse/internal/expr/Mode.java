package dev.arrayfuse.internal.expr;

/// What a call does where its exact answer does not exist.
public enum Mode {
  /// Raises an error.
  ANSI,
  /// Wraps, saturates or gives null, as Spark does with `spark.sql.ansi.enabled=false`.
  LEGACY,
  /// Gives null wherever `ANSI` would raise.
  TRY
}
