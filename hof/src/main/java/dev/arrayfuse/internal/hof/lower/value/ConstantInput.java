package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.hash.Table;

/// What a plan reads from a slot after the parameters'. The caller supplies it as it does those.
public sealed interface ConstantInput {
  /// A long array or map, as a column of one row.
  public record Literal(Expr.Literal literal) implements ConstantInput {}

  /// A lookup table, or the table of a literal's keys.
  public record Hashed(Table table) implements ConstantInput {}

  /// The table of an array parameter's elements, or of a map parameter's keys.
  public record HashedParameter(int index) implements ConstantInput {}

  /// The table of an expression of one column, which is each entry of a dictionary in turn.
  public record Entries(Leaf leaf, Expr expr) implements ConstantInput {}
}
