package dev.arrayfuse.internal.expr;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MICROS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The tables of offsets and the calendar's arithmetic, against `java.time`.
class ZonesTest {
  private static final ZonedDateTime EPOCH = Instant.EPOCH.atZone(ZoneOffset.UTC);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "America/New_York", "America/Sao_Paulo", "Africa/Casablanca", "Pacific/Apia",
        "Australia/Lord_Howe", "Africa/Monrovia", "UTC", "-09:30"
      })
  void aroundTransitionsAndFarFromThem(String name) {
    ZoneId zone = ZoneId.of(name);
    Map<String, Function<ZonedDateTime, Object>> expected = new LinkedHashMap<>();
    expected.put("hour(t)", ZonedDateTime::getHour);
    expected.put("dayofyear(t)", ZonedDateTime::getDayOfYear);
    expected.put("t + INTERVAL '1 2' DAY TO HOUR", t -> micros(t.plusDays(1).plusHours(2)));
    expected.put("timestampadd(DAY, -1, t)", t -> micros(t.minusDays(1)));
    expected.put("timestampadd(HOUR, 25, t)", t -> micros(t.plusHours(25)));
    expected.put(
        "timestampdiff(HOUR, TIMESTAMP '2001-02-03 04:05:00', t)",
        t -> HOURS.between(LocalDate.of(2001, 2, 3).atTime(4, 5), t.toLocalDateTime()));
    expected.put("timestamp(date(t))", t -> micros(t.toLocalDate().atStartOfDay(zone)));
    expected.put("date_trunc('hour', t)", t -> micros(t.truncatedTo(HOURS)));
    expected.put("date_trunc('DD', t)", t -> micros(t.truncatedTo(DAYS)));
    expected.put(
        "to_utc_timestamp(t, '" + name + "')",
        t -> micros(t.withZoneSameInstant(ZoneOffset.UTC).toLocalDateTime().atZone(zone)));
    if (zone.getRules().isFixedOffset()) {
      expected.put(
          "date_trunc('week', t)", t -> micros(t.with(DayOfWeek.MONDAY).truncatedTo(DAYS)));
      expected.put("date_trunc('mm', t)", t -> micros(t.withDayOfMonth(1).truncatedTo(DAYS)));
      expected.put("date_trunc('year', t)", t -> micros(t.withDayOfYear(1).truncatedTo(DAYS)));
    }
    List<ZonedDateTime> times = times(zone);
    expected.forEach(
        (sql, answer) -> {
          Expr expr =
              new Resolver(true, zone)
                  .resolve(Ddl.schema("t TIMESTAMP"), List.of(), List.of(sql), null)
                  .outputs()
                  .getFirst()
                  .expr();
          for (ZonedDateTime time : times) {
            Object actual = new Evaluator(_ -> micros(time), _ -> null).evaluate(expr);
            assertEquals(answer.apply(time), actual, () -> sql + " at " + time);
          }
        });
  }

  @Test
  void aPeriodMayStartBeforeTheEarliestTimestamp() {
    assertEquals(
        "DATETIME_OVERFLOW",
        Sql.runError("date_trunc('day', timestamp_micros(-9223372036854775807L + k))").condition());
  }

  private static List<ZonedDateTime> times(ZoneId zone) {
    List<ZonedDateTime> times = new ArrayList<>();
    Random random = new Random(1);
    for (int year : new int[] {-400, 1899, 1900, 1972, 2000, 2011, 2018, 2024, 2100, 2101, 9000}) {
      ZonedDateTime start = LocalDate.of(year, 1, 1).atStartOfDay(zone);
      times.addAll(List.of(start, start.minusNanos(1000), start.plusDays(59), start.plusDays(60)));
      ZoneOffsetTransition next = zone.getRules().nextTransition(start.toInstant());
      for (int i = 0; i < 3 && next != null; i++) {
        ZonedDateTime change = next.getInstant().atZone(zone);
        times.addAll(List.of(change, change.minusNanos(1000)));
        random.longs(20, -3000, 3000).forEach(minutes -> times.add(change.plusMinutes(minutes)));
        times.addAll(List.of(change.minusHours(24), change.plusHours(23), change.plusHours(24)));
        next = zone.getRules().nextTransition(next.getInstant());
      }
    }
    return times;
  }

  private static long micros(ZonedDateTime time) {
    return MICROS.between(EPOCH, time);
  }
}
