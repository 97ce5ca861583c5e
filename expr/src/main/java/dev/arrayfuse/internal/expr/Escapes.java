package dev.arrayfuse.internal.expr;

/// Makes a name, a literal or a value safe to show in a terminal or a log.
public final class Escapes {
  private static final int LONGEST_NAME = 500;

  private Escapes() {}

  /// Spells out the characters that could move the cursor, end the line or reorder the text.
  public static String line(String text) {
    return escape(text, false);
  }

  /// The same, for a text whose line breaks are meant.
  public static String lines(String text) {
    return escape(text, true);
  }

  /// One line of a bounded length: an output without an alias is named by all its text.
  public static String name(String text) {
    return line(Diagnostics.head(text, LONGEST_NAME));
  }

  private static String escape(String text, boolean keepsLines) {
    StringBuilder escaped = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c -> {
              if (!isInvisible(c) || (keepsLines && c == '\n')) {
                escaped.appendCodePoint(c);
              } else {
                escaped.append(c == '\t' ? " " : c == '\n' ? "\\n" : "\\u%04X".formatted(c));
              }
            });
    return escaped.toString();
  }

  private static boolean isInvisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
