package dev.arrayfuse.internal.io;

import java.util.HexFormat;

/// Makes text from a file safe to show on a terminal.
public final class Text {
  private Text() {}

  /// Spells out whatever could move the cursor, end the line or reorder the text.
  public static String escapeControls(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> escaped.append("\\n");
        case '\r' -> escaped.append("\\r");
        case '\t' -> escaped.append("\\t");
        default -> escaped.append(isControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
      }
    }
    return escaped.toString();
  }

  private static boolean isControl(char c) {
    boolean separatorOrBidi = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return Character.isISOControl(c) || separatorOrBidi;
  }

  /// At most `length` chars of the text, and `...` if there were more.
  public static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(length));
    return text.substring(0, splitsPair ? length - 1 : length) + "...";
  }
}
