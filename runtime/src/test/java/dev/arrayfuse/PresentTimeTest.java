package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.runtime.Projectors;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PresentTimeTest extends Fixture {
  private static final List<List<Object>> ROW = generate(1, _ -> 1);

  private static long micros() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void eachCallReadsTheClock(Backend backend) {
    try (Projector projector =
        Projector.compile(SCHEMA, List.of("unix_micros(now())"), CPU.withBackend(backend))) {
      for (int call = 0; call < 3; call++) {
        long before = micros();
        long now = (Long) evaluate(projector, ROW).getFirst().getFirst();
        assertTrue(before <= now && now <= micros());
      }
    }
  }

  @Test
  void aStreamReadsItOnce() throws IOException {
    Set<List<Object>> times = new HashSet<>();
    try (Projector projector = Projector.compile(SCHEMA, List.of("now()"), CPU);
        ArrowReader results =
            projector.stream(new ListReader(this, generate(50, _ -> 1), 1), allocator)) {
      while (results.loadNextBatch()) {
        times.addAll(rows(results.getVectorSchemaRoot()));
      }
    }
    assertEquals(1, times.size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          current_timestamp                          | 2001-02-04 08:30:00
          localtimestamp()                           | 2001-02-04 08:30:00
          current_date                               | 2001-02-04
          unix_timestamp()                           | 981243000
          DATE 'yesterday'                           | 2001-02-03
          CAST('tomorrow' AS TIMESTAMP)              | 2001-02-05 00:00:00
          TIMESTAMP '10:15'                          | 2001-02-04 10:15:00
          DATE 'epoch'                               | 1970-01-01
          now() + (now() - TIMESTAMP 'today')        | 2001-02-04 17:00:00
          '2001x' LIKE concat(year(now()), '%')      | true
          transform(a, x -> current_date + x)        | [2001-02-05]
          round(1.25, year(now()) DIV 10000)         | 1
          rand(unix_timestamp()) < 1                 | true
          """)
  void everyFormTakesTheTimeOfItsCall(String select, String expected) {
    Options options = CPU.withTimeZone(ZoneId.of("Asia/Tokyo"));
    try (Projector projector =
        Projector.compile(SCHEMA, List.of("string(" + select + ")"), options)) {
      Projector then = Projectors.repeatable(projector, Instant.parse("2001-02-03T23:30:00Z"));
      assertEquals(List.of(list(expected)), evaluate(then, ROW));
    }
  }
}
