package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Intrinsic;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/// Finds the levels of an output whose lists all have the size of a fixed-size input.
final class FixedSizes {
  private static final int VARIES = -1;

  /// The size of an array, and what is known of its elements.
  private record Sizes(int size, @Nullable Sizes inner) {
    static final Sizes UNKNOWN = new Sizes(VARIES, null);

    Sizes elements() {
      return inner == null ? UNKNOWN : inner;
    }
  }

  private final List<Shape> columns;
  private final Map<Integer, Sizes> variables = new HashMap<>();
  private final IdentityHashMap<Expr, Sizes> known = new IdentityHashMap<>();

  FixedSizes(List<Shape> columns) {
    this.columns = columns;
  }

  /// The field of `expr`, with a fixed-size list in place of each list that allows it.
  Field apply(Field field, Expr expr) {
    return apply(field, of(expr));
  }

  private static Field apply(Field field, Sizes sizes) {
    if (!(field.getType() instanceof ArrowType.List)) {
      return field;
    }
    ArrowType type =
        sizes.size() == VARIES ? field.getType() : new ArrowType.FixedSizeList(sizes.size());
    Field element = apply(field.getChildren().getFirst(), sizes.elements());
    return new Field(field.getName(), FieldType.nullable(type), List.of(element));
  }

  private Sizes of(Expr expr) {
    Sizes sizes = known.get(expr);
    if (sizes == null) {
      sizes = derive(expr);
      known.put(expr, sizes);
    }
    return sizes;
  }

  private Sizes derive(Expr expr) {
    return switch (expr) {
      case Expr.Column column -> of(columns.get(column.index()));
      case Expr.Variable variable -> variables.getOrDefault(variable.id(), Sizes.UNKNOWN);
      case Expr.Call call when call.overload().intrinsic() == Intrinsic.CAST ->
          of(call.arguments().getFirst());
      case HigherOrder function when function.kind() == HigherOrder.Kind.TRANSFORM -> {
        Sizes array = of(function.arguments().getFirst());
        Expr.Lambda lambda = function.lambdas().getFirst();
        variables.put(lambda.parameters().getFirst().id(), array.elements());
        yield new Sizes(array.size(), of(lambda.body()));
      }
      default -> Sizes.UNKNOWN;
    };
  }

  private static Sizes of(Shape encoded) {
    Shape shape = encoded.decoded();
    return shape.nesting() == 0
        ? Sizes.UNKNOWN
        : new Sizes(
            shape.layout() == Layout.FIXED_LIST ? shape.width() : VARIES, of(shape.child(0)));
  }
}
