package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Upper, lower and title case. Spark takes them from ICU, which differs from `String`'s methods in
/// when a sigma ends a word, and has title forms of more than one letter.
public final class Letters {
  /// The punctuation that Unicode allows inside a word.
  private static final String WITHIN_WORDS =
      "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

  private Letters() {}

  public static TextView upper(TextView text, Outcome outcome) {
    TextView ascii = withCaseFlipped(text, 'a', outcome);
    return ascii != null ? ascii : upperCase(text);
  }

  /// As [#upper], for a name that is looked up.
  public static Text upperCase(TextView text) {
    StringBuilder decoded = new StringBuilder(text.length());
    for (int offset = 0; offset < text.length(); offset = next(text, offset)) {
      decoded.appendCodePoint(Utf8.codePoint(text, offset));
    }
    return Text.of(decoded.toString().toUpperCase(Locale.ROOT));
  }

  static TextView lower(TextView text, Outcome outcome) {
    TextView ascii = withCaseFlipped(text, 'A', outcome);
    return ascii != null ? ascii : lowered(text, false, outcome.newText());
  }

  static TextView initcap(TextView text, Outcome outcome) {
    return lowered(text, true, outcome.newText());
  }

  /// Changes the case of the 26 letters from `first` on, eight bytes at a time. Null unless the
  /// text is ASCII.
  private static @Nullable TextView withCaseFlipped(TextView text, char first, Outcome outcome) {
    TextBuilder flipped = outcome.newText();
    for (int left = text.length(); left > 0; left -= Long.BYTES) {
      long word = text.wordAt(text.length() - left);
      if ((word & Utf8.HIGH_BITS) != 0) {
        return null;
      }
      // Each sum sets the high bit of the bytes that have reached its bound.
      long letters =
          (word + (0x80 - first) * Utf8.ONES) & ~(word + (0x80 - first - 26) * Utf8.ONES);
      flipped.appendWord(word ^ (letters & Utf8.HIGH_BITS) >>> 2, Math.min(left, Long.BYTES));
    }
    return flipped.finish();
  }

  /// Unlike Java's decoder, ICU replaces each byte of an encoded surrogate.
  private static int next(TextView text, int offset) {
    return offset + Math.abs(Utf8.wellFormed(text, offset));
  }

  private static TextView lowered(TextView text, boolean capitalizesWords, TextBuilder result) {
    boolean followsLetter = false;
    for (int offset = 0, next; offset < text.length(); offset = next) {
      int character = Utf8.codePoint(text, offset);
      next = next(text, offset);
      if (capitalizesWords && (offset == 0 || text.byteAt(offset - 1) == ' ')) {
        if (character < 0x80) {
          result.append(Character.toTitleCase(character));
        } else {
          result.append(title(character));
        }
      } else if (character == 'Σ' && followsLetter && !precedesLetter(text, next)) {
        result.appendCharacter('ς');
      } else if (character == 'İ') {
        result.append('i').appendCharacter('\u0307');
      } else {
        result.appendCharacter(Character.toLowerCase(character));
      }
      followsLetter = isCaseIgnorable(character) ? followsLetter : isCased(character);
    }
    return result.finish();
  }

  private static String title(int character) {
    int single = Character.toTitleCase(character);
    String upper = Character.toString(character).toUpperCase(Locale.ROOT);
    if (Character.isTitleCase(single) || upper.codePointCount(0, upper.length()) == 1) {
      return Character.toString(single);
    }
    if (!isCased(upper.charAt(0)) || upper.charAt(0) == '\u02BC') {
      return upper;
    }
    // An iota that was written under its letter stays there.
    String rest = upper.substring(1).replace('\u0399', '\u0345');
    return upper.charAt(0) + rest.toLowerCase(Locale.ROOT);
  }

  private static boolean precedesLetter(TextView text, int start) {
    for (int offset = start; offset < text.length(); offset = next(text, offset)) {
      if (!isCaseIgnorable(Utf8.codePoint(text, offset))) {
        return isCased(Utf8.codePoint(text, offset));
      }
    }
    return false;
  }

  private static boolean isCased(int character) {
    return Character.isLowerCase(character)
        || Character.isUpperCase(character)
        || Character.isTitleCase(character);
  }

  private static boolean isCaseIgnorable(int character) {
    return switch (Character.getType(character)) {
      case Character.NON_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.FORMAT,
          Character.MODIFIER_LETTER,
          Character.MODIFIER_SYMBOL ->
          true;
      case Character.UPPERCASE_LETTER, Character.LOWERCASE_LETTER -> false;
      default -> WITHIN_WORDS.indexOf(character) >= 0;
    };
  }
}
