package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.infix;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;

/// Predicates, and the choices among values of any type.
final class LogicRules {
  static final List<Rule> ALL =
      List.of(
          Rule.of(35, BOOLEAN, LogicRules::comparison),
          Rule.of(
              16,
              BOOLEAN,
              (s, _) -> infix(s.any(BOOLEAN), s.dice().word("AND", "OR"), s.any(BOOLEAN))),
          Rule.of(
              4,
              BOOLEAN,
              (s, _) -> "(" + s.dice().word("NOT ", "NOT ", "!") + s.any(BOOLEAN) + ")"),
          Rule.of(4, BOOLEAN, LogicRules::nullTest),
          Rule.of(
              1,
              BOOLEAN,
              (s, _) ->
                  infix(
                      s.any(BOOLEAN),
                      s.dice().word("IS", "IS NOT"),
                      s.dice().word("TRUE", "FALSE"))),
          Rule.of(2, BOOLEAN, (s, _) -> call("isnan", s.number())),
          Rule.of(4, BOOLEAN, LogicRules::membership),
          Rule.of(3, BOOLEAN, LogicRules::range),
          Rule.of(3, BOOLEAN, LogicRules::guarded),
          Rule.of(
              6, _ -> true, (s, type) -> s.pair(type, (a, b) -> call("IF", s.any(BOOLEAN), a, b))),
          Rule.of(3, _ -> true, LogicRules::searchedCase),
          Rule.of(1, _ -> true, LogicRules::simpleCase),
          Rule.of(3, _ -> true, (s, type) -> variadic(s, type, "coalesce")),
          Rule.of(
              2,
              _ -> true,
              (s, type) -> s.pair(type, (a, b) -> call(s.dice().word("nvl", "ifnull"), a, b))),
          Rule.of(
              1,
              _ -> true,
              (s, type) -> s.pair(type, (a, b) -> call("nvl2", s.any(operandType(s)), a, b))),
          Rule.of(2, Types::isOrdered, (s, type) -> call("nullif", s.any(type), s.narrower(type))),
          Rule.of(4, RandomTypes::isScalar, LogicRules::extreme),
          Rule.of(
              1, type -> RandomTypes.isArray(type) && Types.isOrdered(type), LogicRules::extreme));

  private LogicRules() {}

  private static DataType operandType(Scope scope) {
    if (scope.setting().wide() && scope.dice().percent(55)) {
      return scope.dice().percent(30)
          ? RandomTypes.elementOf(scope.orderedArrayType())
          : scope.type(RandomTypes.ALL_SCALARS);
    }
    return scope.dice().percent(12) ? scope.orderedArrayType() : scope.type(RandomTypes.SCALARS);
  }

  private static String comparison(Scope scope, DataType result) {
    String operator =
        scope
            .dice()
            .word(
                "<",
                "<",
                ">",
                ">",
                "<=",
                ">=",
                "=",
                "==",
                "!=",
                "<>",
                "<=>",
                "IS DISTINCT FROM",
                "IS NOT DISTINCT FROM");
    return scope.dice().percent(15)
        ? infix(scope.number(), operator, scope.number())
        : scope.pair(operandType(scope), (left, right) -> infix(left, operator, right));
  }

  private static String nullTest(Scope scope, DataType result) {
    String operand = scope.any(operandType(scope));
    return scope.dice().percent(70)
        ? infix(operand, scope.dice().word("IS", "IS NOT"), "NULL")
        : call(scope.dice().word("isnull", "isnotnull"), operand);
  }

  /// Spark looks a long list of constants up in a set, so both sizes occur.
  private static String membership(Scope scope, DataType result) {
    DataType type = operandType(scope);
    String[] list =
        RandomTypes.isScalar(type) && scope.dice().percent(60)
            ? scope.repeat(1, scope.dice().number(4, 4, 14, 40), s -> s.literal(type))
            : scope.repeat(1, 3, s -> s.narrower(type));
    return infix(scope.any(type), scope.dice().word("IN", "IN", "NOT IN"), call("", list));
  }

  private static String range(Scope scope, DataType result) {
    DataType type = scope.type(RandomTypes.NUMBERS);
    return infix(
        scope.any(type),
        scope.dice().word("BETWEEN", "BETWEEN", "NOT BETWEEN"),
        scope.narrower(type) + " AND " + scope.narrower(type));
  }

  /// A division that only the left side of `AND` or `OR` keeps from failing.
  private static String guarded(Scope scope, DataType result) {
    String divisor = scope.any(scope.type(RandomTypes.INTEGERS));
    String test =
        infix(infix("60", scope.dice().word("DIV", "/", "%"), divisor), ">", scope.number());
    return scope.dice().percent(50)
        ? infix(infix(divisor, "!=", "0"), "AND", test)
        : infix(infix(divisor, "=", "0"), "OR", test);
  }

  private static String searchedCase(Scope scope, DataType type) {
    return "CASE WHEN "
        + scope.any(BOOLEAN)
        + " THEN "
        + scope.any(type)
        + branches(scope, BOOLEAN, type);
  }

  private static String simpleCase(Scope scope, DataType type) {
    DataType key = scope.type(RandomTypes.SCALARS);
    return "CASE %s WHEN %s THEN %s%s"
        .formatted(scope.any(key), scope.literal(key), scope.any(type), branches(scope, key, type));
  }

  private static String branches(Scope scope, DataType key, DataType type) {
    return String.join(
            "", scope.repeat(0, 2, s -> " WHEN " + s.any(key) + " THEN " + s.narrower(type)))
        + (scope.dice().percent(75) ? " ELSE " + scope.narrower(type) : "")
        + " END";
  }

  private static String extreme(Scope scope, DataType type) {
    return variadic(scope, type, scope.dice().word("greatest", "least"));
  }

  private static String variadic(Scope scope, DataType type, String function) {
    return scope.pair(
        type,
        (a, b) ->
            scope.dice().percent(70)
                ? call(function, a, b)
                : call(function, a, b, scope.narrower(type)));
  }
}
