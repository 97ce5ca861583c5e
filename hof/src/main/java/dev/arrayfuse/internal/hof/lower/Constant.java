package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.hash.Table;

/// What a plan reads from a slot after the parameters'. The caller supplies it as it does those.
public sealed interface Constant {
  /// A long array or map, as a column of one row.
  record Literal(Expr.Literal literal) implements Constant {}

  /// A lookup table, or the table of a literal's keys.
  record Hashed(Table table) implements Constant {}

  /// The table of an array parameter's elements, or of a map parameter's keys.
  record HashedParameter(int index) implements Constant {}
}
