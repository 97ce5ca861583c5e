package dev.arrayfuse.internal.expr;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Builds errors that show the source line, a caret and a hint.
///
/// ```text
/// No column or lambda parameter is named `rte`.
///   transform(prices, p -> p * rte)
///                              ^^^
/// Hint: did you mean `rate`?
/// ```
public final class Diagnostics {
  /// Generated SQL has very long lines; this much is shown before, within and after a span.
  private static final int WINDOW = 60;

  /// A message may quote a value or a type of any size.
  static final int LONGEST_SENTENCE = 4_000;

  private static final String ELLIPSIS = "...";

  private Diagnostics() {}

  public static SqlException error(String condition, Span span, String message) {
    return error(condition, span, message, null);
  }

  public static SqlException error(
      String condition, Span span, String message, @Nullable String hint) {
    String advice = hint == null ? "" : "\nHint: " + Escapes.line(head(hint, LONGEST_SENTENCE));
    return new SqlException(condition, message, span, advice, null);
  }

  public static SqlException causedBy(
      @Nullable Throwable cause, String condition, Span span, String message) {
    return new SqlException(condition, message, span, "", cause);
  }

  /// A name or a token between backticks, cut short if it is long.
  public static String quote(String text) {
    return "`" + head(text, WINDOW) + "`";
  }

  /// Proposes the candidate that `name` most likely misspells, if one is near enough.
  public static @Nullable String didYouMean(String name, Collection<String> candidates) {
    String wanted = head(name, WINDOW).toLowerCase(Locale.ROOT);
    String best = null;
    int limit = Math.min(wanted.length() - 1, 1 + wanted.length() / 4);
    for (String candidate : candidates) {
      int distance = distance(wanted, head(candidate, WINDOW).toLowerCase(Locale.ROOT));
      if (distance <= limit) {
        best = candidate;
        limit = distance - 1;
      }
    }
    return best == null ? null : "did you mean " + quote(best) + "?";
  }

  static String excerpt(Span span) {
    String source = span.source();
    int lineStart = source.lastIndexOf('\n', span.start() - 1) + 1;
    int lineEnd = source.indexOf('\n', span.start());
    lineEnd = lineEnd < 0 ? source.length() : lineEnd;
    if (lineEnd > span.start() && source.charAt(lineEnd - 1) == '\r') {
      lineEnd--;
    }
    int end = Math.min(span.end(), lineEnd);
    String gutter = "  ";
    if (source.strip().contains("\n")) {
      gutter += (source.chars().limit(lineStart).filter(c -> c == '\n').count() + 1) + " | ";
    }
    String before = gutter + Escapes.line(tail(source.substring(lineStart, span.start())));
    String marked = Escapes.line(head(source.substring(span.start(), end), 2 * WINDOW));
    String after = Escapes.line(head(source.substring(end, lineEnd), WINDOW));
    String carets = " ".repeat(width(before)) + "^".repeat(Math.max(1, width(marked)));
    return before + marked + after + "\n" + carets;
  }

  static String head(String text, int codePoints) {
    return text.codePointCount(0, text.length()) <= codePoints
        ? text
        : text.substring(0, text.offsetByCodePoints(0, codePoints)) + ELLIPSIS;
  }

  private static String tail(String text) {
    return text.codePointCount(0, text.length()) <= WINDOW
        ? text
        : ELLIPSIS + text.substring(text.offsetByCodePoints(text.length(), -WINDOW));
  }

  /// The terminal cells that `text` fills.
  private static int width(String text) {
    return text.codePoints().map(Diagnostics::width).sum();
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115F)
            || (c >= 0x2E80 && c <= 0xA4CF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xF900 && c <= 0xFAFF)
            || (c >= 0xFE30 && c <= 0xFE6F)
            || (c >= 0xFF00 && c <= 0xFF60)
            || (c >= 0xFFE0 && c <= 0xFFE6)
            || (c >= 0x20000 && c <= 0x3FFFD)
            || Character.isEmojiPresentation(c);
    return wide ? 2 : 1;
  }

  /// The edit distance, where a swap of neighbours is one edit.
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }

  /// The message as one line, of a bounded length.
  public static String sentence(String message) {
    return Escapes.line(head(message, LONGEST_SENTENCE));
  }
}
