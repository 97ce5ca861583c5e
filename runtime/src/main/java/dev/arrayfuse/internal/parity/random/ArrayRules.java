package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.infix;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;

/// Building, mapping, filtering, testing and indexing arrays.
final class ArrayRules {
  static final List<Rule> ALL =
      List.of(
          Rule.looping(
              55,
              RandomTypes::isArray,
              (s, type) -> withLambda(s, "transform", s.arrayType(), RandomTypes.elementOf(type))),
          Rule.looping(
              30, RandomTypes::isArray, (s, type) -> withLambda(s, "filter", type, BOOLEAN)),
          Rule.looping(4, RandomTypes::isArray, ArrayRules::neighbours),
          Rule.looping(
              14,
              BOOLEAN::equals,
              (s, _) -> withLambda(s, s.dice().word("exists", "forall"), s.arrayType(), BOOLEAN)),
          Rule.of(7, RandomTypes::isArray, ArrayRules::constructor),
          Rule.of(
              9,
              INT,
              (s, _) ->
                  call(
                      s.dice().word("size", "size", "cardinality", "array_size"),
                      s.any(s.arrayType()))),
          Rule.of(4, BOOLEAN, ArrayRules::contains),
          Rule.of(7, RandomTypes::canNest, ArrayRules::access),
          Rule.of(3, RandomTypes::isScalar, ArrayRules::extreme),
          Rule.of(
              1,
              type -> RandomTypes.nesting(type) == 1 && Types.isOrdered(type),
              ArrayRules::extreme));

  private ArrayRules() {}

  private static String withLambda(Scope scope, String function, DataType array, DataType result) {
    String source = scope.any(array);
    String element = scope.variableName();
    Scope body = scope.body();
    boolean indexed = function.equals("transform") || function.equals("filter");
    if (indexed && scope.dice().percent(30)) {
      String index = scope.variableName(element);
      body = body.bind(index, INT).bind(element, RandomTypes.elementOf(array));
      return call(function, source, call("", element, index) + " -> " + body.any(result));
    }
    return call(
        function,
        source,
        element + " -> " + body.bind(element, RandomTypes.elementOf(array)).any(result));
  }

  /// Reads an array at an offset from the position in itself or in another.
  private static String neighbours(Scope scope, DataType type) {
    String read = scope.setting().longRows() ? scope.leaf(type) : scope.any(type);
    String source = scope.dice().percent(60) ? read : scope.any(scope.arrayType());
    String position =
        scope.dice().word("pos", "pos + 1", "pos - 1", "pos * 2", "size(" + read + ") - 1 - pos");
    // No other rule uses these two names, so they hide nothing that `read` needs.
    return call("transform", source, "(item, pos) -> " + call("get", read, position));
  }

  private static String constructor(Scope scope, DataType type) {
    DataType element = RandomTypes.elementOf(type);
    return scope.dice().percent(50)
        ? scope.pair(element, (a, b) -> call("array", a, b))
        : call("array", scope.repeat(1, 3, s -> s.any(element)));
  }

  private static String contains(Scope scope, DataType result) {
    DataType array = scope.orderedArrayType();
    DataType element = RandomTypes.elementOf(array);
    DataType sought =
        RandomTypes.isNumber(element) && scope.dice().percent(25)
            ? scope.type(RandomTypes.NUMBERS)
            : element;
    return call("array_contains", scope.any(array), scope.any(sought));
  }

  private static String extreme(Scope scope, DataType type) {
    return call(scope.dice().word("array_max", "array_min"), scope.any(RandomTypes.arrayOf(type)));
  }

  private static String access(Scope scope, DataType type) {
    Dice dice = scope.dice();
    String array = scope.any(RandomTypes.arrayOf(type));
    String index =
        dice.percent(50) ? scope.any(INT) : dice.word("0", "1", "1", "2", "-1", "-2", "7");
    return switch (dice.between(0, 6)) {
      case 0, 1 -> call("get", array, index);
      case 2 -> call("try_element_at", array, index);
      case 3 -> call("element_at", array, index);
      case 4 -> "(" + array + ")[" + index + "]";
      case 5 ->
          call("IF", infix(call("size", array), ">", "1"), "(" + array + ")[1]", scope.any(type));
      default ->
          "CASE WHEN size(" + array + ") > 0 THEN " + call("element_at", array, "-1") + " END";
    };
  }
}
