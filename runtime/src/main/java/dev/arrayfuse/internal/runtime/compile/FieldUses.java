package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.columnar.scan.FieldUse;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.resolve.Trees;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds the struct fields that a projection reads, so that a source need not decode the others.
/// Whatever it does not know to pass a value on unread counts as reading all of it.
public final class FieldUses {
  /// A part of a column, by the names of the fields that lead to it. Lists have no name.
  private record Origin(int column, List<String> path) {}

  private final Map<Integer, FieldUse> uses = new HashMap<>();
  private final IdentityHashMap<Expr, Optional<Origin>> known = new IdentityHashMap<>();
  private final Map<Integer, Optional<Origin>> variables = new HashMap<>();

  private FieldUses() {}

  /// By column. Call it within `Stacks.withRoom`.
  public static Map<Integer, FieldUse> of(Projection projection) {
    FieldUses finder = new FieldUses();
    for (Projection.Output output : projection.outputs()) {
      finder.readWhole(output.expr());
      Stream.ofNullable(output.needed()).forEach(finder::readWhole);
    }
    Stream.ofNullable(projection.filter()).forEach(finder::readWhole);
    return finder.uses;
  }

  private void readWhole(Expr expr) {
    originOf(expr).ifPresent(origin -> read(origin, FieldUse.WHOLE));
  }

  private void read(Origin origin, FieldUse inner) {
    FieldUse use = inner;
    for (String name : origin.path.reversed()) {
      use = use.within(name);
    }
    uses.merge(origin.column, use, FieldUse::and);
  }

  /// The part of a column that the value is, or is some elements of.
  private Optional<Origin> originOf(Expr expr) {
    Optional<Origin> origin = known.get(expr);
    if (origin == null) {
      origin =
          switch (expr) {
            case Expr.Column column -> Optional.of(new Origin(column.index(), List.of()));
            case Expr.Variable variable -> variables.getOrDefault(variable.id(), Optional.empty());
            case Expr.Call call -> ofCall(call);
            case Expr.HigherOrder function -> ofLambdas(function);
            default -> readChildren(expr, 0);
          };
      origin.ifPresent(part -> read(part, FieldUse.OUTLINE));
      known.put(expr, origin);
    }
    return origin;
  }

  private Optional<Origin> readChildren(Expr expr, int from) {
    Trees.children(expr).stream().skip(from).forEach(this::readWhole);
    return Optional.empty();
  }

  private Optional<Origin> ofCall(Expr.Call call) {
    Intrinsic intrinsic = call.overload().intrinsic();
    List<Expr> arguments = call.arguments();
    if (intrinsic == Intrinsic.FIELD
        && arguments.getFirst().type() instanceof DataType.Struct struct
        && arguments.getLast() instanceof Expr.Literal(Integer ordinal, _)) {
      Stream<String> name = Stream.of(struct.fields().get(ordinal).name());
      return originOf(arguments.getFirst())
          .map(
              outer -> new Origin(outer.column, Stream.concat(outer.path.stream(), name).toList()));
    }
    boolean picks =
        intrinsic == Intrinsic.ARRAY_ITEM
            || intrinsic == Intrinsic.ELEMENT_AT
            || intrinsic == Intrinsic.MAP_ITEM
            || intrinsic == Intrinsic.FLATTEN;
    if (!picks && intrinsic != Intrinsic.SIZE && intrinsic != Intrinsic.IS_NULL) {
      return readChildren(call, 0);
    }
    Optional<Origin> first = originOf(arguments.getFirst());
    var _ = readChildren(call, 1);
    return picks ? first : Optional.empty();
  }

  private Optional<Origin> ofLambdas(Expr.HigherOrder function) {
    Optional<Origin> array = originOf(function.arguments().getFirst());
    Expr.Lambda lambda = function.lambdas().getFirst();
    List<Expr.Variable> elements =
        switch (function.kind()) {
          case AGGREGATE -> lambda.parameters().subList(1, 2);
          case SORT -> lambda.parameters().subList(0, 2);
          default -> lambda.parameters().subList(0, 1);
        };
    for (Expr.Variable element : elements) {
      Optional<Origin> earlier = variables.putIfAbsent(element.id(), array);
      if (earlier != null && !earlier.equals(array)) {
        // A lambda that serves two arrays is looked at only once.
        array.ifPresent(origin -> read(origin, FieldUse.WHOLE));
      }
    }
    if (function.kind() == Expr.HigherOrder.Kind.TRANSFORM) {
      return originOf(lambda.body());
    }
    var _ = readChildren(function, 1);
    return function.kind() == Expr.HigherOrder.Kind.FILTER
            || function.kind() == Expr.HigherOrder.Kind.SORT
        ? array
        : Optional.empty();
  }
}
