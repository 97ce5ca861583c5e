package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Contents.Slot;
import java.util.List;
import java.util.function.Predicate;

/// Lowers the functions that take lambdas.
///
/// Each runs in the outermost domain that has its array and all that its lambda captures. Two of
/// them that get the same parent and length have the same domain, which is what groups them.
final class HigherOrderFunctions {
  /// A lambda that reads an array may need a finished result, and so a later loop, which computes
  /// its input's chain again. Building a chain this long keeps the total work linear.
  private static final int LONGEST_REPEATED_CHAIN = 8;

  private final Builder ir;
  private final Arrays arrays;
  private final Choices choices;
  private final Expressions expressions;
  private final Folds folds;
  private final Sorts sorts;
  private final Predicate<String> alone;

  HigherOrderFunctions(Toolkit kit, Expressions expressions, Predicate<String> alone) {
    this.expressions = expressions;
    this.alone = alone;
    ir = kit.ir();
    arrays = kit.arrays();
    choices = kit.choices();
    folds = new Folds(kit, expressions);
    sorts = new Sorts(kit);
  }

  Lowered lower(HigherOrder function, Bindings outer) {
    Elements given = (Elements) expressions.lower(function.arguments().getFirst(), outer);
    Bindings bindings = expressions.onlyIf(function, outer, given::valid);
    List<Lowered> others =
        function.arguments().stream()
            .skip(1)
            .map(argument -> expressions.lower(argument, bindings))
            .toList();
    Lambda lambda = function.lambdas().getFirst();
    Domain scope =
        others.stream()
            .map(Lowered::level)
            .reduce(
                expressions.captured(lambda, bindings).inner(given.contents().level()),
                Domain::inner);
    String text = function.span().text();
    int variant = alone.test(text) ? expressions.shape(function).id() + 1 : 0;
    Contents contents = source(given.contents(), scope, lambda, variant);
    Elements array = given.with(contents);
    Origin origin = new Origin(text, variant, List.of(contents.origin()));
    Arrays.SlotFunction body =
        (element, keep, index) ->
            new Slot(
                ir.bool(true),
                apply(lambda, bindings, keep, arguments(lambda, contents, element, index)));
    return switch (function.kind()) {
      case TRANSFORM -> arrays.map(array, scope, false, origin, body);
      case FILTER ->
          arrays.map(
              array,
              scope,
              true,
              origin,
              (element, keep, index) -> {
                Scalar test = (Scalar) body.apply(element, keep, index).element();
                return new Slot(
                    choices.is(test, true), choices.failingAlso(element, test.failed()));
              });
      case EXISTS, FORALL -> {
        Sweep sweep = arrays.sweep(contents, scope, origin);
        Scalar test = (Scalar) body.apply(sweep.element(), sweep.keep(), sweep.index()).element();
        yield choices.strict(
            List.of(array),
            folds.quantify(sweep, test, function.kind() == HigherOrder.Kind.EXISTS));
      }
      case AGGREGATE -> {
        Sweep sweep = arrays.sweep(contents, scope, origin);
        Lowered total =
            folds.fold(
                sweep,
                others.getFirst(),
                lambda,
                expressions.onlyIf(lambda.body(), bindings, sweep::keep));
        yield choices.strict(List.of(array), finish(function, total, bindings));
      }
      case SORT ->
          choices.strict(
              List.of(array),
              sorts.sort(
                  array,
                  (DataType.Array) function.type(),
                  scope,
                  new Origin(text, variant, List.of()),
                  (left, right, wanted) ->
                      (Scalar) apply(lambda, bindings, wanted, List.of(left, right))));
    };
  }

  /// The array as this function reads it: chained into its loop unless that would repeat work or is
  /// not wanted.
  private Contents source(Contents contents, Domain scope, Lambda lambda, int variant) {
    boolean repeatsLongChain =
        contents.origin().chain() >= LONGEST_REPEATED_CHAIN
            && expressions.shape(lambda.body()).readsArray();
    return repeatsLongChain || variant != 0 || contents.origin().variant() != 0
        ? arrays.built(contents, scope)
        : arrays.hoisted(contents, scope);
  }

  private List<Lowered> arguments(Lambda lambda, Contents contents, Lowered element, Value index) {
    return lambda.parameters().size() == 1
        ? List.of(element)
        : List.of(element, new Scalar(arrays.rank(contents, index), ir.bool(true), ir.bool(false)));
  }

  private Lowered apply(Lambda lambda, Bindings bindings, Value wanted, List<Lowered> arguments) {
    return expressions.lower(
        lambda.body(),
        expressions
            .onlyIf(lambda.body(), bindings, () -> wanted)
            .with(lambda.parameters(), arguments));
  }

  private Lowered finish(HigherOrder function, Lowered total, Bindings bindings) {
    if (function.lambdas().size() == 1) {
      return total;
    }
    Lowered result =
        apply(
            function.lambdas().getLast(),
            bindings,
            ir.not(total.failed()),
            List.of(total.with(total.valid(), ir.bool(false))));
    return choices.failingAlso(result, total.failed());
  }
}
