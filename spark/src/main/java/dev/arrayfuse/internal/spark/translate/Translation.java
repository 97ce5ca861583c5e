package dev.arrayfuse.internal.spark.translate;

import dev.arrayfuse.internal.expr.Projection;

/// What [Translator] made of some expressions.
public sealed interface Translation {
  record Translated(Projection projection) implements Translation {}

  /// The expressions must stay with Spark.
  ///
  /// @param reason a clause for people, such as "rand is not deterministic"
  record Refused(String reason) implements Translation {}
}
