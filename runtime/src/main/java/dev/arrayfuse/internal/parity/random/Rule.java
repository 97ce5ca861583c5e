package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// One way to write an expression.
///
/// @param weight its odds against the other rules that give the wanted type
/// @param loops whether it writes a lambda
/// @param writer gives text of exactly the wanted type, which needs no parentheses as an operand
record Rule(
    int weight,
    boolean loops,
    Predicate<DataType> gives,
    BiFunction<Scope, DataType, String> writer) {
  static final List<Rule> ALL =
      Stream.of(NumberRules.ALL, LogicRules.ALL, ArrayRules.ALL, FoldRules.ALL)
          .flatMap(List::stream)
          .toList();

  /// With those for strings, decimals, dates, structs and maps.
  static final List<Rule> WIDE =
      Stream.of(ALL, FunctionRules.ALL, ScalarRules.ALL, CollectionRules.ALL, AccumulatorRules.ALL)
          .flatMap(List::stream)
          .toList();

  static Rule of(
      int weight, Predicate<DataType> gives, BiFunction<Scope, DataType, String> writer) {
    return new Rule(weight, false, gives, writer);
  }

  static Rule of(int weight, DataType gives, BiFunction<Scope, DataType, String> writer) {
    return of(weight, gives::equals, writer);
  }

  static Rule looping(
      int weight, Predicate<DataType> gives, BiFunction<Scope, DataType, String> writer) {
    return new Rule(weight, true, gives, writer);
  }

  static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  static String infix(String left, String operator, String right) {
    return "(" + left + " " + operator + " " + right + ")";
  }

  static String cast(String operand, DataType type) {
    return "CAST(" + operand + " AS " + type.sql() + ")";
  }
}
