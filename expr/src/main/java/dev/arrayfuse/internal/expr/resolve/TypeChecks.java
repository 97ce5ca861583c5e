package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/// Refuses the types that an expression cannot have. It walks each once, however often a wide
/// struct is named.
final class TypeChecks {
  private record Size(int depth, long parts) {}

  private static final Size LEAF = new Size(0, 1);

  private final IdentityHashMap<DataType, Size> sizes = new IdentityHashMap<>();
  private final Set<DataType> computable = Collections.newSetFromMap(new IdentityHashMap<>());

  /// Refuses a type too deep or too large to walk. Each `struct(s, s)` doubles the size.
  void checkSize(DataType type, Span span) {
    Size size = sizeOf(type);
    Limits.checkTypeDepth(size.depth(), span);
    Limits.checkTypeParts(size.parts(), span);
  }

  /// Refuses the few types that can only pass through.
  void checkComputable(DataType type, Span span) {
    checkComputable(type, "", span);
  }

  private void checkComputable(DataType type, String whose, Span span) {
    if (!computable.contains(type) && !Types.isComputable(type)) {
      throw Diagnostics.error(
          "UNSUPPORTED_EXPRESSION_TYPE",
          span,
          "ArrayFuse does not compute on " + type.sql() + whose + ".",
          "a column of that type can still be selected as it is.");
    }
    computable.add(type);
  }

  Expr operand(Expr column, String name, Span span) {
    checkComputable(column.type(), ", the type of `" + name + "`", span);
    return column;
  }

  Expr operand(Expr value, Span span) {
    checkComputable(value.type(), span);
    return value;
  }

  private Size sizeOf(DataType type) {
    Size size = Types.isNested(type) ? sizes.get(type) : LEAF;
    if (size == null) {
      size = LEAF;
      for (DataType child : Types.children(type)) {
        Size inner = sizeOf(child);
        size = new Size(Math.max(size.depth(), inner.depth() + 1), size.parts() + inner.parts());
      }
      sizes.put(type, size);
    }
    return size;
  }
}
