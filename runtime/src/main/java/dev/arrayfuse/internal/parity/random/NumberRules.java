package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DOUBLE;
import static dev.arrayfuse.internal.expr.DataType.Simple.FLOAT;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.cast;
import static dev.arrayfuse.internal.parity.random.Rule.infix;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/// Arithmetic, bit operations, mathematical functions and casts.
final class NumberRules {
  static final List<Rule> ALL =
      List.of(
          Rule.of(45, RandomTypes::isNumber, (s, type) -> binary(s, type, "+", "+", "-", "*")),
          Rule.of(
              5,
              RandomTypes::isNumber,
              (s, type) ->
                  call(
                      s.dice()
                          .word("-", "-", "-", "negative", "+", "positive", "abs", "abs", "abs"),
                      s.any(type))),
          Rule.of(8, RandomTypes::isNumber, NumberRules::remainder),
          Rule.of(3, RandomTypes::isNumber, NumberRules::round),
          Rule.of(6, Types::isInteger, (s, type) -> binary(s, type, "&", "|", "^")),
          Rule.of(1, Types::isInteger, (s, type) -> "(~" + s.any(type) + ")"),
          Rule.of(4, type -> type == INT || type == BIGINT, NumberRules::shift),
          Rule.of(
              2,
              INT,
              (s, _) ->
                  call(
                      "bit_count",
                      s.any(s.dice().percent(10) ? BOOLEAN : s.type(RandomTypes.INTEGERS)))),
          Rule.of(16, BIGINT, (s, _) -> quotient(s, "DIV", RandomTypes.INTEGERS)),
          Rule.of(
              10,
              BIGINT,
              (s, _) -> call(s.dice().word("floor", "floor", "ceil", "ceiling"), s.number())),
          Rule.of(16, DOUBLE, (s, _) -> quotient(s, "/", RandomTypes.NUMBERS)),
          Rule.of(
              20,
              DOUBLE,
              (s, _) ->
                  call(
                      s.dice()
                          .word("sqrt", "sqrt", "sqrt", "signum", "sign", "exp", "exp", "ln", "ln"),
                      s.number())),
          Rule.of(5, DOUBLE, NumberRules::power),
          Rule.of(2, DOUBLE, NumberRules::mixed),
          Rule.of(
              2,
              Types::isFloating,
              (s, type) -> call("nanvl", s.any(type), s.any(s.dice().percent(70) ? type : FLOAT))),
          Rule.of(7, RandomTypes::isPlain, NumberRules::conversion),
          Rule.of(2, RandomTypes::isNumber, NumberRules::constant));

  private NumberRules() {}

  private static String binary(Scope scope, DataType type, String... operators) {
    String operator = scope.dice().word(operators);
    return scope.pair(type, (left, right) -> infix(left, operator, right));
  }

  private static String remainder(Scope scope, DataType type) {
    String dividend = scope.any(type);
    String form = scope.dice().word("%", "%", "mod", "pmod", "pmod");
    DataType divisorType =
        scope.dice().percent(75)
            ? type
            : scope.dice().among(RandomTypes.widenedTo(type, scope.setting().ansi()));
    return divided(
        scope,
        divisorType,
        type,
        divisor ->
            form.equals("%") ? infix(dividend, form, divisor) : call(form, dividend, divisor));
  }

  private static String quotient(Scope scope, String operator, List<DataType> operands) {
    String dividend = scope.any(scope.type(operands));
    DataType result = operator.equals("/") ? DOUBLE : BIGINT;
    return divided(
        scope, scope.type(operands), result, divisor -> infix(dividend, operator, divisor));
  }

  /// Divides by a constant, which back ends turn into other operations, or by a variable that is
  /// bare or guarded against zero.
  private static String divided(
      Scope scope, DataType divisorType, DataType result, UnaryOperator<String> division) {
    Dice dice = scope.dice();
    if (dice.percent(45)) {
      Temper temper = dice.among(List.of(Temper.values()));
      return division.apply(Literals.of(divisorType, Values.scalar(dice, divisorType, temper)));
    }
    String divisor = scope.any(divisorType);
    return switch (dice.between(0, 4)) {
      case 0 -> call("IF", infix(divisor, "=", "0"), scope.any(result), division.apply(divisor));
      case 1 -> "CASE WHEN " + divisor + " > 0 THEN " + division.apply(divisor) + " END";
      case 2 -> division.apply(call("nullif", divisor, "0"));
      default -> division.apply(divisor);
    };
  }

  private static String round(Scope scope, DataType type) {
    int scale = scope.dice().number(0, 1, 2, 2, 3, 7, 15, -1, -1, -2, -3, -9, -10, -18, -19);
    return scope.dice().percent(20)
        ? call("round", scope.any(type))
        : call("round", scope.any(type), Integer.toString(scale));
  }

  private static String shift(Scope scope, DataType type) {
    Dice dice = scope.dice();
    String operand = scope.any(type);
    String count =
        dice.percent(50)
            ? scope.any(INT)
            : Literals.of(INT, dice.number(0, 1, 3, 7, 31, 32, 33, 63, 64, -1));
    return dice.percent(70)
        ? call(dice.word("shiftleft", "shiftright", "shiftrightunsigned"), operand, count)
        : infix(operand, dice.word("<<", ">>", ">>>"), count);
  }

  private static String power(Scope scope, DataType type) {
    Dice dice = scope.dice();
    String exponent =
        dice.percent(50) ? dice.word("2", "0.5", "3", "-1", "0", "1.5D") : scope.number();
    return call(dice.word("pow", "power"), scope.number(), exponent);
  }

  /// Operands that make a `DOUBLE` although neither need be one.
  private static String mixed(Scope scope, DataType type) {
    String operator = scope.dice().word("+", "-", "*");
    if (scope.dice().percent(30)) {
      return infix(scope.any(DOUBLE), operator, scope.dice().word("'2'", "'1.5'", "'NaN'"));
    }
    boolean integer = scope.setting().ansi() && scope.dice().percent(70);
    return infix(
        scope.any(FLOAT), operator, integer ? scope.any(scope.type(RandomTypes.INTEGERS)) : "0.3");
  }

  private static String constant(Scope scope, DataType type) {
    return cast(
        scope.dice().word("'12'", "' -7 '", "string(3)", "2.5", "(-99.99)", "decimal(4.5)"), type);
  }

  private static String conversion(Scope scope, DataType type) {
    String operand = scope.any(RandomTypes.withInnermost(type, scope.type(RandomTypes.SCALARS)));
    return switch (scope.dice().between(0, 5)) {
      case 0, 1 -> "try_cast(" + operand + " AS " + type.sql() + ")";
      case 2 -> "((" + operand + ")::" + type.sql() + ")";
      case 3 ->
          RandomTypes.isArray(type)
              ? cast(operand, type)
              : call(type.sql().toLowerCase(Locale.ROOT), operand);
      default -> cast(operand, type);
    };
  }
}
