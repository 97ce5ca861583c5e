package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// An [Outcome] that remembers what one call of a scalar method reported.
public final class Report implements Outcome {
  private record Failure(String condition, String message) {}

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
    failure = new Failure(condition, String.format(Locale.ROOT, message, values));
  }

  public boolean hasValue() {
    return !isNull && failure == null;
  }

  /// Raises the failure, if there was one, as an error of the call at `span`.
  public void raiseFailure(Span span) {
    if (failure != null) {
      throw Diagnostics.error(failure.condition(), span, failure.message());
    }
  }

  /// Passes the failure on, and says whether there was one.
  boolean forwardFailure(Outcome outcome) {
    if (failure != null) {
      outcome.fail(failure.condition(), "%s", failure.message());
    }
    return failure != null;
  }
}
