package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Projection.Output;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What Spark's recorded answers cannot show: that rewrites hold for all values, and the limits.
class StringsAndDatesTest {
  @Test
  void theFieldsOfADateAreRightForAWholeEraAndAtTheExtremes() {
    Projection fields =
        resolve("d DATE", ZoneOffset.UTC, "year(d), quarter(d), month(d), day(d), dayofweek(d)");
    IntStream extremes = IntStream.of(Integer.MIN_VALUE, Integer.MAX_VALUE);
    IntStream anywhere = IntStream.concat(extremes, new Random(1).ints(5000));
    IntStream.concat(IntStream.range(-73_049, 73_049), anywhere)
        .forEach(
            days -> {
              LocalDate date = LocalDate.ofEpochDay(days);
              assertEquals(
                  List.of(
                      date.getYear(),
                      date.get(IsoFields.QUARTER_OF_YEAR),
                      date.getMonthValue(),
                      date.getDayOfMonth(),
                      date.getDayOfWeek().getValue() % 7 + 1),
                  evaluate(fields, days));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "+05:45", "-18:00", "Australia/Lord_Howe"})
  void theFieldsOfATimestampAreThoseOfTheZonesClock(String name) {
    ZoneId zone = ZoneId.of(name);
    Projection fields =
        resolve("t TIMESTAMP", zone, "year(t), day(t), hour(t), minute(t), second(t)");
    LongStream edges = LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, -86_400_000_000L);
    LongStream.concat(edges, new Random(2).longs(1000))
        .forEach(
            micros -> {
              LocalDateTime time =
                  LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), zone);
              assertEquals(
                  List.of(
                      time.getYear(),
                      time.getDayOfMonth(),
                      time.getHour(),
                      time.getMinute(),
                      time.getSecond()),
                  evaluate(fields, micros));
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s LIKE 'a'",
        "s LIKE 'a%'",
        "s LIKE '%a'",
        "s LIKE '%a%'",
        "date_add(d, 3)",
        "d - INTERVAL 1 WEEK",
        "datediff(t, d)",
        "quarter(d)",
        "hour(t + INTERVAL 90 MINUTES)",
        "unix_millis(t)",
        "date(t)"
      })
  void needsOnlyIntrinsics(String select) {
    Projection projection = resolve("s STRING, d DATE, t TIMESTAMP", ZoneOffset.UTC, select);
    assertLowered((Call) projection.outputs().getFirst().expr());
  }

  @Test
  void likeAgreesWithARegularExpression() {
    Projection varying = resolve("s STRING, p STRING", ZoneOffset.UTC, "s LIKE p");
    Random random = new Random(3);
    for (int i = 0; i < 400; i++) {
      String pattern = word(random, "aé😀%%_");
      Projection constant = resolve("s STRING", ZoneOffset.UTC, "s LIKE '" + pattern + "'");
      for (int j = 0; j < 30; j++) {
        String text = word(random, "aaéè😀");
        List<Object> expected = List.of(text.matches(pattern.replace("%", ".*").replace('_', '.')));
        String message = text + " LIKE " + pattern;
        assertEquals(expected, evaluate(varying, Text.of(text), Text.of(pattern)), message);
        assertEquals(expected, evaluate(constant, Text.of(text)), message);
      }
    }
  }

  @Test
  void morePatternsThanAreCachedStillMatch() {
    Projection matches = resolve("k INT", ZoneOffset.UTC, "k RLIKE '^' || k || '$', k RLIKE 'x'");
    for (int k = 0; k < 3000; k++) {
      assertEquals(List.of(true, false), evaluate(matches, k));
    }
  }

  @Test
  void aRepeatedGroupMatchesALongString() {
    assertEquals(true, Sql.value("repeat('ab', k * 10000) RLIKE '^(a|b)*$'"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat('ab', 2147483640 + k)",
        "space(2147483640 + k)",
        "lpad(k, 2147483647, '😀')",
        "rpad(binary(string(k)), 2147483647)",
        "replace(repeat(k, 100000), k, repeat('x', 100000))"
      })
  void aHugeResultIsRefusedBeforeItIsBuilt(String select) {
    assertEquals("COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION", Sql.runError(select).condition());
  }

  @Test
  void thePresentIsOneParameter() {
    Projection projection = Sql.resolve("current_timestamp, now(), TIMESTAMP 'now'");
    Expr now = new Expr.Parameter(Sql.PARAMETERS.size(), DataType.Simple.TIMESTAMP);
    assertEquals(List.of(now, now, now), projection.outputs().stream().map(Output::expr).toList());
    assertEquals(Sql.PARAMETERS.size() + 1, projection.parameters().size());
  }

  @Test
  void aColumnMayHaveAKeywordsName() {
    Projection projection =
        resolve(
            "current_date INT, interval INT, day DATE, both STRING",
            ZoneOffset.UTC,
            "current_date, interval + 1, datediff(day, day), trim(both)");
    assertEquals(List.of(5, 7, 0, Text.of("a")), evaluate(projection, 5, 6, 7, Text.of(" a")));
  }

  private static void assertLowered(Call call) {
    assertNotNull(call.overload().intrinsic(), call.overload().name());
    for (Expr argument : call.arguments()) {
      assertFalse(
          call.overload().intrinsic() == Intrinsic.CAST && Types.isTemporal(argument.type()));
      if (argument instanceof Call inner) {
        assertLowered(inner);
      }
    }
  }

  private static String word(Random random, String alphabet) {
    int[] letters = alphabet.codePoints().toArray();
    int[] word = random.ints(random.nextInt(6), 0, letters.length).map(i -> letters[i]).toArray();
    return new String(word, 0, word.length);
  }

  private static Projection resolve(String schema, ZoneId zone, String select) {
    return new Resolver(true, zone).resolve(Ddl.schema(schema), List.of(), List.of(select), null);
  }

  private static List<Object> evaluate(Projection projection, Object... row) {
    Evaluator evaluator = new Evaluator(index -> row[index], index -> null);
    return projection.outputs().stream().map(output -> evaluator.evaluate(output.expr())).toList();
  }
}
