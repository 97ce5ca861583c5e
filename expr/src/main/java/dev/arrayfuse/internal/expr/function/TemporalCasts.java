package dev.arrayfuse.internal.expr.function;

import org.jspecify.annotations.Nullable;

/// The casts to and from dates, timestamps and intervals. [Casts] sends them here, also from inside
/// arrays, maps and structs.
final class TemporalCasts {
  private TemporalCasts() {}

  /// @param site has the source type as its one parameter; the types differ, and neither is nested
  /// @return a boxed value, a `Text` for a `STRING`
  static @Nullable Object cast(Site site, Object value, Outcome outcome) {
    outcome.fail(
        "UNSUPPORTED_EXPRESSION_TYPE", "Cannot cast %s to %s.", value, site.result().sql());
    return null;
  }
}
