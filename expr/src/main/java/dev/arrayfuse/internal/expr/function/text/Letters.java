package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Text;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/// Upper, lower and title case. Spark takes them from ICU, which differs from `String`'s methods in
/// when a sigma ends a word, and has title forms of more than one letter.
public final class Letters {
  private static final int CASE_BIT = 'a' - 'A';

  /// The punctuation that Unicode allows inside a word.
  private static final String WITHIN_WORDS =
      "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

  private Letters() {}

  public static Text upper(Text text) {
    if (!Utf8.isAscii(text.bytes())) {
      return Text.of(decode(text.bytes()).toUpperCase(Locale.ROOT));
    }
    return Text.wrap(flipped(text.bytes(), 'a', 'z'));
  }

  static Text lower(Text text) {
    if (!Utf8.isAscii(text.bytes())) {
      return lowered(decode(text.bytes()), false);
    }
    return Text.wrap(flipped(text.bytes(), 'A', 'Z'));
  }

  static Text initcap(Text text) {
    if (!Utf8.isAscii(text.bytes())) {
      return lowered(decode(text.bytes()), true);
    }
    byte[] bytes = flipped(text.bytes(), 'A', 'Z');
    for (int i = 0; i < bytes.length; i++) {
      if ((i == 0 || bytes[i - 1] == ' ') && bytes[i] >= 'a' && bytes[i] <= 'z') {
        bytes[i] = (byte) (bytes[i] ^ CASE_BIT);
      }
    }
    return Text.wrap(bytes);
  }

  /// Unlike Java's decoder, this replaces each byte of an encoded surrogate.
  private static String decode(byte[] bytes) {
    StringBuilder decoded = new StringBuilder(bytes.length);
    int start = 0;
    for (int offset = 0, length; offset < bytes.length; offset += Math.abs(length)) {
      length = Utf8.wellFormed(bytes, offset);
      if (length < 0) {
        decoded.append(new String(bytes, start, offset - start, StandardCharsets.UTF_8));
        decoded.append('\uFFFD');
        start = offset - length;
      }
    }
    String rest = new String(bytes, start, bytes.length - start, StandardCharsets.UTF_8);
    return decoded.append(rest).toString();
  }

  private static byte[] flipped(byte[] bytes, char first, char last) {
    byte[] result = bytes.clone();
    flip(result, result.length, first, last);
    return result;
  }

  /// Changes the case of the letters from `first` to `last`, in place.
  static void flip(byte[] bytes, int end, char first, char last) {
    for (int i = 0; i < end; i++) {
      bytes[i] = (byte) (bytes[i] >= first && bytes[i] <= last ? bytes[i] ^ CASE_BIT : bytes[i]);
    }
  }

  private static Text lowered(String string, boolean capitalizesWords) {
    StringBuilder result = new StringBuilder(string.length());
    boolean followsLetter = false;
    for (int i = 0, next; i < string.length(); i = next) {
      int character = string.codePointAt(i);
      next = i + Character.charCount(character);
      if (capitalizesWords && (i == 0 || string.charAt(i - 1) == ' ')) {
        result.append(title(character));
      } else if (character == 'Σ' && followsLetter && !precedesLetter(string, next)) {
        result.append('ς');
      } else if (character == 'İ') {
        result.append("i\u0307");
      } else {
        result.appendCodePoint(Character.toLowerCase(character));
      }
      followsLetter = isCaseIgnorable(character) ? followsLetter : isCased(character);
    }
    return Text.of(result.toString());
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

  private static boolean precedesLetter(String string, int start) {
    for (int i = start; i < string.length(); i = string.offsetByCodePoints(i, 1)) {
      if (!isCaseIgnorable(string.codePointAt(i))) {
        return isCased(string.codePointAt(i));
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
      default -> WITHIN_WORDS.indexOf(character) >= 0;
    };
  }
}
