package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParameterTypesTest extends Fixture {
  static Stream<Arguments> bindsFromJava() {
    return Stream.of(
        arguments("STRING", "é😀", "é😀"),
        arguments("BINARY", new byte[] {'h', 'i'}, "hi"),
        arguments("DECIMAL(38,2)", new BigDecimal("-1e30"), "-1000000000000000000000000000000.00"),
        arguments("DATE", LocalDate.of(1969, 12, 31), "1969-12-31"),
        arguments(
            "TIMESTAMP",
            Instant.parse("1969-12-31T23:59:59.999999999Z"),
            "1969-12-31 23:59:59.999999"),
        arguments(
            "TIMESTAMP", OffsetDateTime.parse("2024-03-01T00:30+01:00"), "2024-02-29 23:30:00"),
        arguments("TIMESTAMP_NTZ", LocalDateTime.parse("2024-03-01T00:30"), "2024-03-01 00:30:00"),
        arguments(
            "INTERVAL DAY TO SECOND",
            Duration.ofMillis(-1500),
            "INTERVAL '-0 00:00:01.5' DAY TO SECOND"),
        arguments("INTERVAL YEAR TO MONTH", Period.ofMonths(14), "INTERVAL '1-2' YEAR TO MONTH"),
        arguments(
            "MAP<STRING, ARRAY<DATE>>",
            Map.of("k", list(LocalDate.EPOCH, null)),
            "{k -> [1970-01-01, null]}"),
        arguments(
            "ARRAY<STRUCT<x: INT, y: STRING>>",
            list(Map.of("y", "b"), list(1, "c"), null),
            "[{null, b}, {1, c}, null]"));
  }

  @ParameterizedTest
  @MethodSource
  void bindsFromJava(String type, Object value, String text) {
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      Options options =
          Options.defaults().withBackend(backend).withFallback(false).withParameter("p", type);
      try (Projector projector = Projector.compile(SCHEMA, List.of("string(:p)"), options)) {
        assertEquals(
            list(list(text), list(text)),
            evaluate(projector.bind(Map.of("p", value)), generate(2, _ -> 1)));
      }
    }
  }

  static Stream<Arguments> refusesWhatTheTypeCannotHold() {
    return Stream.of(
        arguments("DATE", 19_000, "Integer 19000"),
        arguments("DATE", LocalDate.MAX, "LocalDate"),
        arguments("TIMESTAMP", Instant.MAX, "Instant"),
        arguments("TIMESTAMP", LocalDateTime.parse("2024-03-01T00:30"), "LocalDateTime"),
        arguments("INTERVAL YEAR TO MONTH", Period.ofDays(1), "P1D"),
        arguments("INTERVAL HOUR", Duration.ofMinutes(90), "PT1H30M"),
        arguments("DECIMAL(3,1)", 100, "Integer 100"),
        arguments("DECIMAL(3,1)", new BigDecimal("1e300000000"), "1E+300000000"),
        arguments("DECIMAL(3,1)", new BigDecimal("1e-300000000"), "1E-300000000"),
        arguments("STRUCT<x: INT>", Map.of("z", 1), "`z` is none of the fields"),
        arguments("STRUCT<x: INT>", List.of(1, 2), "[1, 2]"),
        arguments("MAP<INT, INT>", Collections.singletonMap(null, 1), "key cannot be null"),
        arguments("MAP<INT, INT>", Map.of(1, 1, 1L, 2), "key 1 twice"));
  }

  @ParameterizedTest
  @MethodSource
  void refusesWhatTheTypeCannotHold(String type, Object value, String words) {
    try (Projector projector =
        Projector.compile(SCHEMA, List.of(":p"), Options.defaults().withParameter("p", type))) {
      String message =
          assertFails("INVALID_PARAMETER_VALUE", () -> projector.bind(Map.of("p", value)))
              .getMessage();
      assertTrue(message.contains(words), message);
    }
  }
}
