package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One projection over a whole table, and what Spark answered.
public record Case(String id, Table table, boolean ansi, List<String> select, Answer answer) {
  public sealed interface Answer {}

  /// Values are as in [Table].
  public record Rows(List<DataType> types, List<List<@Nullable Object>> rows) implements Answer {}

  public record Failure(String condition, Phase phase) implements Answer {
    /// Spark has given some errors only a placeholder, which any name matches.
    public boolean matches(String actual) {
      return condition.equals(actual) || condition.startsWith("_LEGACY_ERROR_TEMP_");
    }
  }

  public enum Phase {
    ANALYSIS,
    RUN
  }

  @Override
  public String toString() {
    return id + (ansi ? " " : " (ANSI off) ") + select;
  }
}
