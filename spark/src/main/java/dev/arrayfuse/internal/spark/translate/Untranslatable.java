package dev.arrayfuse.internal.spark.translate;

/// Unwinds a translation, to become a [Translation.Refused]. It never leaves this package.
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  Untranslatable(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
