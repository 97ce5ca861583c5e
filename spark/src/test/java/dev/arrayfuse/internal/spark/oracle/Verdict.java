package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.it.conformance.Case;
import java.util.List;
import org.apache.spark.SparkThrowable;
import org.jspecify.annotations.Nullable;

/// What a query makes of one row.
sealed interface Verdict {
  /// Boxed as [dev.arrayfuse.internal.expr.Expr.Literal] documents.
  record Values(List<@Nullable Object> values) implements Verdict {}

  record FilteredOut() implements Verdict {}

  record Failed(String condition) implements Verdict {
    /// The outermost condition but that of a scan, which wraps whatever fails above it. Without
    /// one, it is the class of the first cause.
    static Failed of(Throwable error) {
      if (error instanceof SparkThrowable named
          && named.getCondition() != null
          && !named.getCondition().startsWith("FAILED_READ_FILE")) {
        return new Failed(named.getCondition());
      }
      return error.getCause() == null
          ? new Failed(error.getClass().getSimpleName())
          : of(error.getCause());
    }
  }

  /// Whether `ours` is this verdict of Spark's. Our own name may stand where Spark has none.
  default boolean accepts(Verdict ours) {
    return (this instanceof Failed(String expected) && ours instanceof Failed(String actual))
        ? new Case.Failure(expected, Case.Phase.RUN).matches(actual)
        : equals(ours);
  }
}
