package dev.arrayfuse.it.conformance;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One projection over a whole table, and what Spark answered.
///
/// @param isCore whether a device can run all its lambdas
public record Case(
    String id,
    boolean isCore,
    Table table,
    boolean ansi,
    ZoneId zone,
    List<String> select,
    Answer answer) {
  public sealed interface Answer {}

  /// Values are as in [Table].
  public record Rows(List<DataType> types, List<List<@Nullable Object>> rows) implements Answer {}

  public record Failure(String condition, Phase phase) implements Answer {
    /// Spark has given some errors only a placeholder or a Java class, which any name matches.
    public boolean matches(String actual) {
      return condition.equals(actual)
          || condition.startsWith("_LEGACY_ERROR_TEMP_")
          || condition.endsWith("Exception");
    }
  }

  public enum Phase {
    ANALYSIS,
    RUN
  }

  /// The options with this case's mode and time zone.
  public Options settings(Options options) {
    return options.withAnsi(ansi).withTimeZone(zone);
  }

  @Override
  public String toString() {
    return id + (ansi ? " " : " (ANSI off) ") + select;
  }
}
