package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Contents.Slot;
import java.util.List;
import java.util.function.Predicate;

/// Lowers `transform`, `filter`, `exists`, `forall` and `aggregate`.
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
  private final Predicate<String> alone;

  HigherOrderFunctions(
      Builder ir,
      Arrays arrays,
      Choices choices,
      Ordering ordering,
      Expressions expressions,
      Predicate<String> alone) {
    this.ir = ir;
    this.arrays = arrays;
    this.choices = choices;
    this.expressions = expressions;
    this.alone = alone;
    folds = new Folds(ir, choices, ordering, expressions);
  }

  Lowered lower(HigherOrder function, Bindings bindings) {
    List<Lowered> arguments =
        function.arguments().stream()
            .map(argument -> expressions.lower(argument, bindings))
            .toList();
    Lambda lambda = function.lambdas().getFirst();
    Elements given = (Elements) arguments.getFirst();
    Domain scope = expressions.captured(lambda, bindings).inner(given.contents().level());
    for (Lowered other : arguments.subList(1, arguments.size())) {
      scope = scope.inner(other.level());
    }
    String text = function.span().text();
    int variant = alone.test(text) ? expressions.shape(function).id() + 1 : 0;
    Contents contents = source(given.contents(), scope, lambda, variant);
    Elements array = given.with(contents);
    Origin origin = new Origin(text, variant, List.of(contents.origin()));
    return switch (function.kind()) {
      case TRANSFORM ->
          arrays.map(
              array,
              scope,
              false,
              origin,
              (element, index) ->
                  new Slot(ir.bool(true), apply(lambda, bindings, contents, element, index)));
      case FILTER ->
          arrays.map(
              array,
              scope,
              true,
              origin,
              (element, index) -> {
                Scalar test = (Scalar) apply(lambda, bindings, contents, element, index);
                return new Slot(
                    choices.is(test, true), choices.failingAlso(element, test.failed()));
              });
      case EXISTS, FORALL -> {
        Sweep sweep = arrays.sweep(contents, scope, origin);
        Scalar test = (Scalar) apply(lambda, bindings, contents, sweep.element(), sweep.index());
        yield choices.strict(
            List.of(array),
            folds.quantify(sweep, test, function.kind() == HigherOrder.Kind.EXISTS));
      }
      case AGGREGATE -> {
        Lowered total =
            folds.fold(arrays.sweep(contents, scope, origin), arguments.get(1), lambda, bindings);
        yield choices.strict(List.of(array), finish(function, total, bindings));
      }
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

  private Lowered apply(
      Lambda lambda, Bindings bindings, Contents contents, Lowered element, Value index) {
    List<Lowered> arguments =
        lambda.parameters().size() == 1
            ? List.of(element)
            : List.of(
                element, new Scalar(arrays.rank(contents, index), ir.bool(true), ir.bool(false)));
    return expressions.lower(lambda.body(), bindings.with(lambda.parameters(), arguments));
  }

  private Lowered finish(Expr.HigherOrder function, Lowered total, Bindings bindings) {
    if (function.lambdas().size() == 1) {
      return total;
    }
    Lambda finish = function.lambdas().getLast();
    Bindings inner =
        bindings.with(finish.parameters(), List.of(total.with(total.valid(), ir.bool(false))));
    return choices.failingAlso(expressions.lower(finish.body(), inner), total.failed());
  }
}
