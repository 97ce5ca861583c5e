package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.parse.Ast;
import dev.arrayfuse.internal.expr.parse.Parser;
import dev.arrayfuse.internal.expr.resolve.Members.Named;
import java.util.ArrayList;
import java.util.List;

/// What follows `ORDER BY`, and its `LIMIT`.
public record OrderBy(String keys, long limit) {
  /// Adds the keys that are no outputs to the list.
  Top bind(SelectList list, Scope scope, Binder binder, TypeChecks types) {
    List<Named> outputs = list.outputs();
    outputs.forEach(output -> scope.prefer(output.name(), output.expr()));
    List<Top.Key> bound = new ArrayList<>();
    for (Ast.SortKey key : Parser.sortKeys(keys)) {
      Expr value =
          key.value() instanceof Ast.Constant(Expr.Literal(Integer position, DataType type), _)
                  && type == DataType.Simple.INT
              ? types.operand(at(position, outputs, key.span()), key.span())
              : binder.bindFilter(key.value());
      if (!Types.isOrdered(value.type())) {
        throw Diagnostics.error(
            "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
            key.span(),
            "Rows cannot be ordered by " + value.type().sql() + ".",
            "order by its map_entries.");
      }
      bound.add(new Top.Key(list.key(value, key.span()), key.isDescending(), key.hasNullsFirst()));
    }
    return new Top(limit, bound, outputs.size(), keys);
  }

  private static Expr at(int position, List<Named> outputs, Span span) {
    if (position < 1 || position > outputs.size()) {
      throw Diagnostics.error(
          "ORDER_BY_POS_OUT_OF_RANGE",
          span,
          "A number stands for an output, of which there are " + outputs.size() + ".",
          "count them from 1, or name one.");
    }
    return outputs.get(position - 1).expr();
  }
}
