package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import java.util.IdentityHashMap;

/// Refuses a type too deep or too large to walk. Each `struct(s, s)` doubles the size.
final class TypeSizes {
  private record Size(int depth, long parts) {}

  private static final Size LEAF = new Size(0, 1);

  private final IdentityHashMap<DataType, Size> known = new IdentityHashMap<>();

  void check(DataType type, Span span) {
    Size size = of(type);
    Limits.checkTypeDepth(size.depth(), span);
    Limits.checkTypeParts(size.parts(), span);
  }

  private Size of(DataType type) {
    Size size = Types.isNested(type) ? known.get(type) : LEAF;
    if (size == null) {
      size = LEAF;
      for (DataType child : Types.children(type)) {
        Size inner = of(child);
        size = new Size(Math.max(size.depth(), inner.depth() + 1), size.parts() + inner.parts());
      }
      known.put(type, size);
    }
    return size;
  }
}
