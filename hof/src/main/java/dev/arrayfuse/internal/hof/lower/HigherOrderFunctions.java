package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.KeyOrders.KeyOrder;
import dev.arrayfuse.internal.hof.lower.collection.ComparatorSorts;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Lowers the functions that take lambdas.
///
/// Each runs in the outermost domain that has its array and all that its lambda captures. Two of
/// them that get the same parent and length have the same domain, which is what groups them.
final class HigherOrderFunctions {
  private static final int LONGEST_LABEL = 400;

  private final Builder ir;
  private final ArrayAccess arrays;
  private final Choices choices;
  private final Expressions expressions;
  private final Folds folds;
  private final ComparatorSorts sorts;
  private final Predicate<String> alone;

  HigherOrderFunctions(Toolkit kit, Expressions expressions, Predicate<String> alone) {
    this.expressions = expressions;
    this.alone = alone;
    ir = kit.ir();
    arrays = kit.arrays();
    choices = kit.choices();
    folds = new Folds(kit, expressions);
    sorts = new ComparatorSorts(kit);
  }

  Lowered lower(HigherOrder function, Bindings outer) {
    Elements given = (Elements) expressions.lower(function.arguments().getFirst(), outer);
    Bindings present = expressions.after(given, function, outer, given::valid);
    List<Lowered> others =
        function.arguments().stream()
            .skip(1)
            .map(argument -> expressions.lower(argument, present))
            .toList();
    Bindings bindings =
        others.isEmpty()
            ? present
            : expressions.after(others.getFirst(), function, present, () -> ir.bool(true));
    Lambda lambda = function.lambdas().getFirst();
    Domain scope =
        others.stream()
            .map(Lowered::level)
            .reduce(
                expressions.captured(lambda, bindings).inner(given.contents().level()),
                Domain::inner);
    String text = label(function);
    int variant = alone.test(text) ? expressions.shape(function).id() + 1 : 0;
    Contents contents = source(given, function, scope, variant);
    Elements array = given.with(contents);
    Origin origin = new Origin(text, variant, List.of(contents.origin()));
    ArrayAccess.SlotFunction body =
        (element, keep, index) ->
            new Slot(
                ir.bool(true),
                apply(
                    lambda,
                    bindings,
                    () -> ir.and(keep, arrays.hasSlot(contents, index)),
                    arguments(lambda, 1, contents, element, index)));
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
        Function<Value, Scalar> test =
            wanted ->
                (Scalar)
                    body.apply(sweep.element(), ir.and(sweep.keep(), wanted), sweep.index())
                        .element();
        boolean deciding = function.kind() == HigherOrder.Kind.EXISTS;
        yield choices.strict(
            List.of(array),
            expressions.shape(lambda.body()).isGuarded()
                ? folds.quantifyInOrder(sweep, test, deciding)
                : folds.quantify(sweep, test.apply(ir.bool(true)), deciding));
      }
      case AGGREGATE -> {
        Sweep sweep = arrays.sweep(contents, scope, origin);
        Lowered total =
            folds.fold(
                sweep,
                contents,
                others.getFirst(),
                lambda,
                walk ->
                    expressions
                        .onlyIf(lambda.body(), bindings, walk::keep)
                        .with(
                            lambda.parameters().subList(1, lambda.parameters().size()),
                            arguments(lambda, 2, contents, walk.element(), walk.index())));
        yield choices.strict(List.of(array), finish(function, total, bindings));
      }
      case SORT -> {
        Origin own = new Origin(text, variant, List.of());
        Function<Elements, Lowered> inTurn =
            rows ->
                sorts.sort(
                    rows,
                    (DataType.Array) function.type(),
                    scope,
                    own,
                    (arguments, wanted) ->
                        (Scalar) apply(lambda, bindings, () -> wanted, arguments));
        KeyOrder order =
            expressions.shape(function.arguments().getFirst()).isGuarded()
                ? null
                : KeyOrders.of(lambda, expressions::shape);
        Function<Lowered, Lowered> key =
            element ->
                expressions.lower(
                    Objects.requireNonNull(order).key(),
                    bindings.with(lambda.parameters().subList(0, 2), List.of(element, element)));
        yield choices.strict(
            List.of(array),
            order == null
                ? inTurn.apply(array)
                : sorts.byKey(
                    array,
                    scope,
                    origin,
                    new ComparatorSorts.Key(key, order.isDescending(), order.subtracts()),
                    inTurn));
      }
    };
  }

  /// Its text or, where that is long, the ends and a number. Each link of a chain holds the text of
  /// all those before it.
  private String label(HigherOrder function) {
    Span span = function.span();
    if (span.end() - span.start() <= LONGEST_LABEL) {
      return span.text();
    }
    return "%s ... %s (#%s)"
        .formatted(
            span.source().substring(span.start(), span.start() + LONGEST_LABEL / 4),
            span.source().substring(span.end() - LONGEST_LABEL / 4, span.end()),
            expressions.shape(function).id());
  }

  /// The array as this function reads it: chained into its loop unless that would repeat work or is
  /// not wanted.
  private Contents source(Elements array, HigherOrder function, Domain scope, int variant) {
    Contents contents = array.contents();
    Lambda lambda = function.lambdas().getFirst();
    // A guarded call waits to see whether the array fails, which would repeat the calls in that.
    boolean repeatsCalls =
        expressions.shape(lambda.body()).isGuarded()
            && expressions.shape(function.arguments().getFirst()).isGuarded();
    boolean repeatsLongChain =
        contents.origin().chain() >= Origin.LONGEST_REPEATED_CHAIN
            && expressions.shape(lambda.body()).readsArray();
    return repeatsLongChain || repeatsCalls || variant != 0 || contents.origin().variant() != 0
        ? arrays.built(contents, scope)
        : arrays.hoisted(contents, scope);
  }

  /// The element and, if the lambda has more than its `usual` parameters, the index.
  private List<Lowered> arguments(
      Lambda lambda, int usual, Contents contents, Lowered element, Value index) {
    return lambda.parameters().size() == usual
        ? List.of(element)
        : List.of(element, Scalar.of(ir, arrays.rank(contents, index)));
  }

  private Lowered apply(
      Lambda lambda, Bindings bindings, Supplier<Value> wanted, List<Lowered> arguments) {
    return expressions.lower(
        lambda.body(),
        expressions.onlyIf(lambda.body(), bindings, wanted).with(lambda.parameters(), arguments));
  }

  private Lowered finish(HigherOrder function, Lowered total, Bindings bindings) {
    if (function.lambdas().size() == 1) {
      return total;
    }
    Lowered result =
        apply(
            function.lambdas().getLast(),
            bindings,
            () -> ir.not(total.failed()),
            List.of(total.with(total.valid(), ir.bool(false))));
    return choices.failingAlso(result, total.failed());
  }
}
