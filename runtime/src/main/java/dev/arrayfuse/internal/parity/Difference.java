package dev.arrayfuse.internal.parity;

import dev.arrayfuse.internal.parity.trial.Observation;
import dev.arrayfuse.internal.parity.trial.Observation.Crashed;
import dev.arrayfuse.internal.parity.trial.Observation.Ran;
import dev.arrayfuse.internal.parity.trial.Observation.Refused;
import dev.arrayfuse.internal.parity.trial.Observation.RowError;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// The first way in which a back end departs from the reference.
///
/// @param output the output that shows it, if one does
public record Difference(Kind kind, String expected, String actual, @Nullable String output) {
  private static final int STACK_FRAMES = 6;

  public enum Kind {
    VALUE,
    TYPE,
    /// Other rows fail, or with another condition or output.
    ERROR,
    REFUSAL,
    CRASH,
    LEAK
  }

  static Optional<Difference> between(Ran expected, Observation observed) {
    if (!(observed instanceof Ran actual)) {
      return Optional.of(ofNoResult(observed));
    }
    if (!expected.result().getSchema().equals(actual.result().getSchema())) {
      return Optional.of(
          new Difference(
              Kind.TYPE,
              expected.result().getSchema().toString(),
              actual.result().getSchema().toString(),
              null));
    }
    return inErrors(expected.raised(), actual.raised())
        .or(() -> inRejects(expected.rejected(), actual.rejected()))
        .or(() -> inValues(expected.result(), actual.result()));
  }

  static Difference ofNoResult(Observation observed) {
    return switch (observed) {
      case Refused(var error) ->
          new Difference(Kind.REFUSAL, "a result", String.valueOf(error.getMessage()), null);
      case Crashed(Throwable cause) -> new Difference(Kind.CRASH, "a result", trace(cause), null);
      case Ran _ -> throw new IllegalArgumentException("it has a result");
    };
  }

  private static Optional<Difference> inErrors(
      @Nullable RowError expected, @Nullable RowError actual) {
    RowError either = expected == null ? actual : expected;
    return either == null || Objects.equals(expected, actual)
        ? Optional.empty()
        : Optional.of(
            new Difference(Kind.ERROR, describe(expected), describe(actual), either.output()));
  }

  private static Optional<Difference> inRejects(List<RowError> expected, List<RowError> actual) {
    int same = 0;
    while (same < Math.min(expected.size(), actual.size())
        && expected.get(same).equals(actual.get(same))) {
      same++;
    }
    return inErrors(
        same < expected.size() ? expected.get(same) : null,
        same < actual.size() ? actual.get(same) : null);
  }

  private static Optional<Difference> inValues(VectorSchemaRoot expected, VectorSchemaRoot actual) {
    if (expected.getRowCount() != actual.getRowCount()) {
      return Optional.of(
          new Difference(
              Kind.VALUE, expected.getRowCount() + " rows", actual.getRowCount() + " rows", null));
    }
    for (int column = 0; column < expected.getFieldVectors().size(); column++) {
      FieldVector want = expected.getVector(column);
      FieldVector got = actual.getVector(column);
      for (int row = 0; row < expected.getRowCount(); row++) {
        Object wanted = want.getObject(row);
        Object found;
        try {
          found = got.getObject(row);
        } catch (RuntimeException malformed) {
          return Optional.of(
              new Difference(
                  Kind.CRASH, "a vector that can be read", trace(malformed), want.getName()));
        }
        if (!Cells.same(wanted, found)) {
          String place =
              " in `%s`, result row %s%s"
                  .formatted(want.getName(), row, Cells.whereDifferent(wanted, found));
          return Optional.of(
              new Difference(
                  Kind.VALUE, Cells.show(wanted) + place, Cells.show(found), want.getName()));
        }
      }
    }
    return Optional.empty();
  }

  private static String describe(@Nullable RowError error) {
    return error == null ? "no further error" : error.describe();
  }

  private static String trace(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return Arrays.stream(thrown.getStackTrace())
            .limit(STACK_FRAMES)
            .map(frame -> "\n  at " + frame)
            .collect(Collectors.joining("", thrown.toString(), ""))
        + (cause == null ? "" : "\ncaused by " + trace(cause));
  }
}
