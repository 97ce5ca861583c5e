package dev.arrayfuse.internal.perf.report;

/// Text inside HTML or SVG.
final class Markup {
  private Markup() {}

  /// Also replaces control characters, most of which XML forbids.
  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;")
        .replaceAll("[\\p{Cc}&&[^\\t\\n\\r]]", "\uFFFD");
  }
}
