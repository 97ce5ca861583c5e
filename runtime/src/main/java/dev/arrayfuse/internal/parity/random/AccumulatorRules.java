package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BINARY;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.STRING;
import static dev.arrayfuse.internal.parity.random.Rule.call;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.parity.random.FoldRules.Merge;
import java.util.List;

/// Folds whose accumulators are of any type. A string, an array or a map reads itself only once in
/// a step, or it could double with each element.
final class AccumulatorRules {
  static final List<Rule> ALL =
      List.of(
          Rule.looping(
              14,
              type -> !RandomTypes.isScalar(type),
              (scope, type) -> FoldRules.fold(scope, type, AccumulatorRules::step, null)),
          Rule.looping(5, _ -> true, AccumulatorRules::finished));

  private AccumulatorRules() {}

  private static String finished(Scope scope, DataType result) {
    DataType type = scope.wideType();
    String state = scope.variableName();
    return FoldRules.fold(
        scope,
        type,
        AccumulatorRules::step,
        state + " -> " + scope.body().bind(state, type).any(result));
  }

  private static String step(Merge merge) {
    String next = step(merge, merge.state(), merge.type());
    return merge.whole().dice().percent(25)
        ? call("IF", merge.whole().any(BOOLEAN), next, merge.state())
        : next;
  }

  /// The next value of the accumulator, or of a field of it.
  private static String step(Merge merge, String state, DataType type) {
    Scope scope = merge.elementOnly();
    if (type instanceof Struct(List<Field> fields)) {
      return Literals.struct(
          fields, field -> step(merge, state + "." + field.name(), field.type()));
    }
    boolean isText = type == STRING || type == BINARY;
    if (!isText && RandomTypes.ALL_SCALARS.contains(type) && scope.dice().percent(35)) {
      return merge.whole().any(type);
    }
    boolean mayGrow = !scope.setting().longRows() && scope.dice().percent(70);
    String forms =
        switch (type) {
          case DataType.Array _ -> {
            String longer =
                "{array_append(#, {E});array_prepend(#, {E});concat(#, {T});concat(reverse(#), array({E}))}";
            yield "{%s;%1$s;%1$s;{T};filter(#, kept -> {BOOLEAN});zip_with(#, {T}, (old, new) -> coalesce(new, old))}"
                .formatted(mayGrow ? longer : "slice(" + longer + ", 1, 6)");
          }
          case MapOf _ ->
              mayGrow
                  ? "{map_zip_with(#, {T}, (key, old, new) -> coalesce(new, old));map_concat(#, map({K}, {V}))}"
                  : "{transform_values(#, (key, old) -> coalesce({V}, old));coalesce({T}, #)}";
          case DataType.Decimal _ ->
              "{CAST(# + {T} AS {:T});CAST(# - {D} AS {:T});greatest(#, {T})}";
          default ->
              isText
                  ? mayGrow
                      ? "{concat(#, {T});concat({T}, #);greatest(#, {T})}"
                      : "left(concat({T}, #), 20)"
                  : RandomTypes.isNumber(type) ? "(# + {T})" : "{greatest;least;coalesce}(#, {T})";
        };
    return Template.write(forms.replace("#", state), scope, type);
  }
}
