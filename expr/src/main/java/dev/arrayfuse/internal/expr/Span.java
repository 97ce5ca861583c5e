package dev.arrayfuse.internal.expr;

/// The characters `[start, end)` of an expression's text.
public record Span(String source, int start, int end) {
  public String text() {
    return source.substring(start, end);
  }
}
