package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_HOUR;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_MINUTE;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.text.Letters;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A unit that timestamps are truncated to, moved by or compared in.
enum Grain {
  MICROSECOND(ChronoUnit.MICROS, 1, ""),
  MILLISECOND(ChronoUnit.MILLIS, 1000, ""),
  SECOND(ChronoUnit.SECONDS, MICROS_PER_SECOND, ""),
  MINUTE(ChronoUnit.MINUTES, MICROS_PER_MINUTE, ""),
  HOUR(ChronoUnit.HOURS, MICROS_PER_HOUR, ""),
  DAY(ChronoUnit.DAYS, MICROS_PER_DAY, " DD"),
  WEEK(ChronoUnit.WEEKS, 0, ""),
  MONTH(ChronoUnit.MONTHS, 0, " MM MON"),
  QUARTER(IsoFields.QUARTER_YEARS, 0, ""),
  YEAR(ChronoUnit.YEARS, 0, " YY YYYY");

  private static final Map<Text, Grain> BY_NAME = new HashMap<>();

  static {
    for (Grain grain : values()) {
      for (String name : grain.name().concat(grain.abbreviations).split(" ", -1)) {
        BY_NAME.put(Text.of(name), grain);
        BY_NAME.put(Text.of(name.toLowerCase(Locale.ROOT)), grain);
      }
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The JDK's units are enums.
  final TemporalUnit unit;

  /// Zero for what is longer than a day.
  final long micros;

  private final String abbreviations;

  Grain(TemporalUnit unit, long micros, String abbreviations) {
    this.unit = unit;
    this.micros = micros;
    this.abbreviations = abbreviations;
  }

  static @Nullable Grain named(Text name) {
    Grain grain = BY_NAME.get(name);
    return grain != null ? grain : BY_NAME.get(Letters.upperCase(name));
  }
}
