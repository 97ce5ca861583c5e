package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// An [Outcome] that remembers what one call of a scalar method reported.
public final class RecordedOutcome implements Outcome {
  private record Failure(String condition, String message, @Nullable Throwable cause) {}

  private boolean isNull;
  private @Nullable Failure failure;

  @Override
  public void setNull() {
    isNull = true;
  }

  @Override
  @SuppressWarnings(
      "AnnotateFormatMethod") // The annotation would be this module's only dependency.
  public void fail(String condition, String message, Object... values) {
    Throwable cause = null;
    for (Object value : values) {
      cause = value instanceof Throwable thrown ? thrown : cause;
    }
    failure = new Failure(condition, String.format(Locale.ROOT, message, values), cause);
  }

  public boolean hasValue() {
    return !isNull && failure == null;
  }

  /// Raises the failure, if there was one, as an error of the call at `span`.
  public void raiseFailure(Span span) {
    if (failure != null) {
      throw Diagnostics.causedBy(failure.cause(), failure.condition(), span, failure.message());
    }
  }

  /// Passes the failure on, and says whether there was one.
  public boolean forwardFailure(Outcome outcome) {
    if (failure != null) {
      outcome.fail(failure.condition(), "%s", failure.message());
    }
    return failure != null;
  }
}
