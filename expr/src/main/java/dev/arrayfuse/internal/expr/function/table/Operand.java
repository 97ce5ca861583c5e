package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One parameter of a [Signature].
public sealed interface Operand permits Takes, Operand.Detailed {
  record Detailed(Takes takes, List<String> samples, boolean isConstant, @Nullable Literal absent)
      implements Operand {}

  Takes takes();

  /// Literals in SQL that make sense for it, if most values of its type do not.
  default List<String> samples() {
    return List.of();
  }

  /// Whether its argument cannot depend on the row.
  default boolean isConstant() {
    return false;
  }

  /// What stands for an argument that is left out.
  default @Nullable Literal absent() {
    return null;
  }

  /// With samples.
  default Operand like(String... samples) {
    return new Detailed(takes(), List.of(samples), false, absent());
  }

  /// With samples, for a parameter that takes only constants.
  default Operand among(String... samples) {
    return new Detailed(takes(), List.of(samples), true, absent());
  }

  /// With a default.
  default Operand orElse(@Nullable Object value) {
    Object held = value instanceof String string ? Text.of(string) : value;
    return new Detailed(takes(), samples(), isConstant(), new Literal(held, takes().preferred()));
  }
}
