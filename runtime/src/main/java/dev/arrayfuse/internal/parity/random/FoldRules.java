package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.cast;
import static dev.arrayfuse.internal.parity.random.Rule.infix;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `aggregate` and `reduce`: the forms that a planner may reorder, their near misses, and folds
/// that must keep their order.
final class FoldRules {
  static final List<Rule> ALL =
      List.of(
          Rule.looping(
              12, RandomTypes::isScalar, (s, type) -> fold(s, type, FoldRules::combining, null)),
          Rule.looping(
              3, RandomTypes::isScalar, (s, type) -> fold(s, type, FoldRules::conditional, null)),
          Rule.looping(
              5, RandomTypes::isScalar, (s, type) -> fold(s, type, FoldRules::ordered, null)),
          Rule.looping(5, RandomTypes::isNumber, FoldRules::plain),
          Rule.looping(2, RandomTypes::isScalar, FoldRules::finished),
          Rule.looping(1, RandomTypes::isArray, FoldRules::finished));

  /// The body of a fold's lambda.
  ///
  /// @param whole where the accumulator can be read
  /// @param elementOnly where it cannot
  record Merge(String state, DataType type, Scope whole, Scope elementOnly) {}

  interface MergeWriter {
    String write(Merge merge);
  }

  private FoldRules() {}

  /// The bare elements are combined, so that their ties, nulls and extremes reach the accumulator.
  private static String plain(Scope scope, DataType type) {
    Dice dice = scope.dice();
    String operands = dice.word("acc, item", "item, acc");
    String merge =
        dice.percent(Types.isFloating(type) ? 80 : 25)
            ? call(dice.word("greatest", "least"), operands)
            : operands.replace(",", " +");
    return call(
        "aggregate",
        scope.leaf(RandomTypes.arrayOf(type)),
        scope.literal(type),
        "(acc, item) -> " + merge);
  }

  private static String finished(Scope scope, DataType result) {
    DataType type = scope.type(RandomTypes.SCALARS);
    String state = scope.variableName();
    String finish = state + " -> " + scope.body().bind(state, type).any(result);
    return fold(
        scope, type, scope.dice().percent(70) ? FoldRules::combining : FoldRules::ordered, finish);
  }

  static String fold(Scope scope, DataType type, MergeWriter writer, @Nullable String finish) {
    Dice dice = scope.dice();
    DataType array = dice.percent(40) ? RandomTypes.arrayOf(type) : scope.arrayType();
    String source = scope.any(array);
    String start =
        dice.percent(5)
            ? Literals.of(type, null)
            : dice.percent(65) ? scope.literal(type) : scope.any(type);
    String element = scope.variableName();
    String state = scope.variableName(element);
    Scope elementOnly = scope.body().hide(state).bind(element, RandomTypes.elementOf(array));
    Merge merge = new Merge(state, type, elementOnly.bind(state, type), elementOnly);
    String lambda = call("", state, element) + " -> " + writer.write(merge);
    String function = dice.word("aggregate", "aggregate", "reduce");
    return finish == null
        ? call(function, source, start, lambda)
        : call(function, source, start, lambda, finish);
  }

  /// `s ⊕ g(x)` or `g(x) ⊕ s`, now and then twice over.
  private static String combining(Merge merge) {
    String once = combine(merge, merge.state());
    return merge.whole().dice().percent(15) ? combine(merge, once) : once;
  }

  private static String combine(Merge merge, String state) {
    Scope scope = merge.elementOnly();
    Dice dice = scope.dice();
    DataType type = merge.type();
    String term =
        dice.percent(45)
            ? scope.leaf(type)
            : dice.percent(75) ? scope.any(type) : scope.narrower(type);
    // One null would otherwise hide the rest of most rows.
    String operand = dice.percent(35) ? call("coalesce", term, scope.literal(type)) : term;
    String operator;
    if (type == BOOLEAN) {
      operator = dice.word("AND", "AND", "OR", "OR", "!=", "greatest", "least");
    } else if (Types.isInteger(type) && dice.percent(20)) {
      operator = dice.word("&", "|", "^");
    } else {
      operator = dice.word("+", "+", "+", "+", "-", "*", "greatest", "least");
    }
    boolean stateFirst = dice.percent(70);
    String left = stateFirst ? state : operand;
    String right = stateFirst ? operand : state;
    return Character.isLowerCase(operator.charAt(0))
        ? call(operator, left, right)
        : infix(left, operator, right);
  }

  /// A fold that leaves its accumulator alone for some elements.
  private static String conditional(Merge merge) {
    Dice dice = merge.whole().dice();
    String condition = (dice.percent(70) ? merge.elementOnly() : merge.whole()).any(BOOLEAN);
    return switch (dice.between(0, 3)) {
      case 0 -> call("IF", condition, merge.state(), combining(merge));
      case 1 -> call("coalesce", combining(merge), merge.state());
      default -> call("IF", condition, combining(merge), merge.state());
    };
  }

  private static String ordered(Merge merge) {
    Scope scope = merge.whole();
    DataType type = merge.type();
    String state = merge.state();
    String term = merge.elementOnly().any(type);
    return switch (scope.dice().between(0, 5)) {
      case 0 -> call("IF", infix(term, scope.dice().word(">", "<="), state), term, state);
      case 1 ->
          scope.dice().percent(50) ? call("coalesce", state, term) : call("coalesce", term, state);
      case 2 ->
          type == BOOLEAN
              ? infix("(NOT " + state + ")", "OR", term)
              : cast(infix(infix(infix(state, "*", "31"), "+", term), "%", "101"), type);
      case 3 -> innerLoop(merge);
      default -> scope.any(type);
    };
  }

  /// A loop for each element, which cannot be hoisted because it reads the accumulator.
  private static String innerLoop(Merge merge) {
    Scope scope = merge.whole();
    if (!scope.canLoop()) {
      return combine(merge, scope.any(merge.type()));
    }
    String source = scope.any(RandomTypes.arrayOf(merge.type()));
    String element = scope.variableName(merge.state());
    String test =
        element + " -> " + infix(element, scope.dice().word("<", ">=", "!="), merge.state());
    return switch (scope.dice().between(0, 2)) {
      case 0 -> cast(call("size", call("filter", source, test)), merge.type());
      case 1 -> call("IF", call("exists", source, test), combining(merge), merge.state());
      default ->
          call(
              "coalesce",
              call("get", call("filter", source, test), scope.leaf(INT)),
              merge.state());
    };
  }
}
