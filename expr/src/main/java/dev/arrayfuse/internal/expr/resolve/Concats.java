package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Intrinsic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Makes one call of a chain such as `a || b || c`, which would copy its result at every link. The
/// links are typed one by one first, so the chain keeps its casts and its errors.
final class Concats {
  static final String NAME = "concat";

  private final Calls calls;

  /// The calls of the chains that are being bound. An alias is not among them: it is shared.
  private final Set<Expr> links = Trees.newSet();

  Concats(Calls calls) {
    this.calls = calls;
  }

  void addLink(Expr concat) {
    if (concat instanceof Call) {
      links.add(concat);
    }
  }

  /// Any expression but the last link of a chain is returned as it is.
  Expr flattened(Expr expr) {
    if (!links.contains(expr)) {
      return expr;
    }
    List<Expr> operands = new ArrayList<>();
    collect(expr, operands);
    return calls.apply(NAME, operands, ((Call) expr).span());
  }

  private void collect(Expr expr, List<Expr> operands) {
    if (links.remove(expr)) {
      for (Expr operand : Trees.children(expr)) {
        collect(operand, operands);
      }
    } else if (Trees.calls(expr, Intrinsic.CAST) || Trees.calls(expr, Intrinsic.RETYPE)) {
      // The type widens here, so what came before is a chain of its own.
      Expr narrow = Trees.children(expr).getFirst();
      operands.add(
          links.contains(narrow) ? Trees.withChildren(expr, List.of(flattened(narrow))) : expr);
    } else {
      operands.add(expr);
    }
  }
}
