package dev.arrayfuse.internal.io.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// How many columns of a terminal a text takes.
final class DisplayWidth {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final char EMOJI_SELECTOR = 0xfe0f;

  /// First and last code points of the East Asian blocks that are two columns wide.
  private static final int[][] WIDE = {
    {0x1100, 0x115f}, {0x2e80, 0x303e}, {0x3041, 0x4dbf}, {0x4e00, 0xa4cf}, {0xa960, 0xa97f},
    {0xac00, 0xd7a3}, {0xf900, 0xfaff}, {0xfe10, 0xfe19}, {0xfe30, 0xfe6f}, {0xff01, 0xff60},
    {0xffe0, 0xffe6}, {0x16fe0, 0x1b2ff}, {0x1f200, 0x1f2ff}, {0x20000, 0x3fffd}
  };

  private DisplayWidth() {}

  static int of(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text.length();
    }
    int width = 0;
    for (Matcher graphemes = GRAPHEME.matcher(text); graphemes.find(); ) {
      width += ofGrapheme(graphemes.group());
    }
    return width;
  }

  private static int ofGrapheme(String grapheme) {
    int first = grapheme.codePointAt(0);
    if (Character.isEmojiPresentation(first)
        || (Character.isEmoji(first) && grapheme.indexOf(EMOJI_SELECTOR) > 0)) {
      return 2;
    }
    for (int[] range : WIDE) {
      if (first >= range[0] && first <= range[1]) {
        return 2;
      }
    }
    return switch (Character.getType(first)) {
      case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.FORMAT -> 0;
      default -> 1;
    };
  }
}
