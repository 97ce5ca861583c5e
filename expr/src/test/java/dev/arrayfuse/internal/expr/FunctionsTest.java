package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// A method is chosen by its types when first used, and back ends trust what they return. So
/// everything is called here on values of every type.
class FunctionsTest {
  private static final List<Literal> VALUES =
      List.of(
              "NULL",
              "true",
              "1Y",
              "-2S",
              "3",
              "4L",
              "0.5F",
              "-1.5D",
              "12.50",
              "'1'",
              "binary('b')",
              "DATE '2024-02-29'",
              "TIMESTAMP '2024-03-01'",
              "TIMESTAMP_NTZ '2024-03-02'",
              "INTERVAL 1 YEAR",
              "INTERVAL 36 HOURS",
              "array(2, NULL)",
              "array('a')",
              "array(1F)",
              "array(array(0.5))",
              "array((1, 'a'))",
              "(1, 'a')",
              "map(1, 'a')")
          .stream()
          .map(Sql.ANSI::constant)
          .toList();

  private static final List<Field> COLUMNS =
      IntStream.range(0, VALUES.size())
          .mapToObj(i -> new Field("c" + i, VALUES.get(i).type()))
          .toList();

  private static final Resolver LEGACY = new Resolver(false, ZoneOffset.UTC);

  private final Random random = new Random(1);

  @Test
  void everyFunctionGivesAValueOfItsTypeOrAnError() {
    int values =
        Stacks.deep(
            () ->
                Functions.names().stream()
                    .mapToInt(name -> callEveryWay(name, Functions.get(name).signature()))
                    .sum());
    assertTrue(values > 5_000, "only " + values + " calls gave a value");
  }

  @Test
  void everyCastGivesAValueOfItsTypeOrAnError() {
    int values = 0;
    for (Field from : COLUMNS) {
      for (Field to : COLUMNS) {
        String cast = "CAST(" + from.name() + " AS " + to.type().sql() + ")";
        values +=
            Stacks.deep(() -> run(Sql.ANSI, cast) + run(LEGACY, cast) + run(LEGACY, "TRY_" + cast));
      }
    }
    assertTrue(values > 500, "only " + values + " casts gave a value");
  }

  @Test
  void sparkHasEveryFunction() {
    for (String name : Functions.names()) {
      boolean isSyntax = name.matches("\\W+|timestamp(add|diff)");
      assertTrue(isSyntax || name.startsWith("lookup") || MissingFunctions.isInSpark(name), name);
    }
  }

  private int callEveryWay(String name, Signature function) {
    int values = 0;
    int most = Math.min(function.maximum(), Math.max(function.minimum(), 3));
    for (int count = function.minimum(); count <= most; count++) {
      int ways = (int) Math.pow(COLUMNS.size(), Math.min(count, 2));
      for (int way = 0; way < ways; way++) {
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
          int column =
              i == 0 ? way : i == 1 ? way / COLUMNS.size() : random.nextInt(COLUMNS.size());
          arguments.add(COLUMNS.get(column % COLUMNS.size()).name());
        }
        String call = "`" + name + "`(" + String.join(", ", arguments) + ")";
        values += run(random.nextBoolean() ? Sql.ANSI : LEGACY, call);
      }
    }
    return values;
  }

  /// How many values the text gives: one, or none if it is an error.
  private static int run(Resolver resolver, String text) {
    try {
      Expr expr =
          resolver.resolve(COLUMNS, List.of(), List.of(text), null).outputs().getFirst().expr();
      if (expr instanceof Call call) {
        assertEquals(
            call.overload().parameters(), call.arguments().stream().map(Expr::type).toList());
      }
      assertHasType(
          expr.type(), new Evaluator(i -> VALUES.get(i).value(), _ -> null).evaluate(expr));
      return 1;
    } catch (SqlException expected) {
      return 0;
    } catch (RuntimeException | AssertionError bug) {
      throw new AssertionError(text, bug);
    }
  }

  private static void assertHasType(DataType type, Object value) {
    if (value == null) {
      return;
    }
    switch (type) {
      case Array(DataType element) ->
          ((List<?>) value).forEach(each -> assertHasType(element, each));
      case MapOf map -> {
        assertHasType(Types.entries(map), value);
        ((List<?>) value).forEach(entry -> assertNotNull(((List<?>) entry).getFirst()));
      }
      case Struct(List<Field> fields) -> {
        assertEquals(fields.size(), ((List<?>) value).size());
        for (int i = 0; i < fields.size(); i++) {
          assertHasType(fields.get(i).type(), ((List<?>) value).get(i));
        }
      }
      case Decimal(int precision, int scale) -> {
        assertEquals(scale, ((BigDecimal) value).scale());
        assertTrue(((BigDecimal) value).precision() <= precision);
      }
      case Interval interval ->
          assertHasType(interval.isYearMonth() ? Simple.INT : Simple.BIGINT, value);
      default ->
          assertInstanceOf(
              VALUES.stream()
                  .filter(each -> each.type().equals(type))
                  .findFirst()
                  .orElseThrow()
                  .value()
                  .getClass(),
              value);
    }
  }
}
