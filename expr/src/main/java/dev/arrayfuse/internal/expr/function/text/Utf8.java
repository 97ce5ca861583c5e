package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;

/// Walks UTF-8 as Spark does: the first byte alone gives a character's length, and a byte that
/// starts none counts as one. It reads eight bytes at a time where it can.
public final class Utf8 {
  /// A 1 in each byte of a word.
  static final long ONES = 0x0101_0101_0101_0101L;

  /// The bits of a word that only bytes beyond ASCII have.
  static final long HIGH_BITS = ONES << 7;

  private Utf8() {}

  /// Where the character at `offset` ends.
  public static int next(TextView text, int offset) {
    int first = text.byteAt(offset) & 0xFF;
    int width = first < 0xC2 || first > 0xF4 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    return Math.min(offset + width, text.length());
  }

  /// Moves on by `count` characters, or to the end.
  public static int skip(TextView text, int offset, long count) {
    int position = offset;
    for (long left = count; left > 0; ) {
      if (left >= text.length() - position) {
        return text.length();
      }
      int ascii = (int) Math.min(asciiAhead(text, position), left);
      position = ascii > 0 ? position + ascii : next(text, position);
      left -= Math.max(ascii, 1);
    }
    return position;
  }

  /// How many characters start before `end`.
  public static int count(TextView text, int end) {
    int count = 0;
    for (int offset = 0; offset < end; ) {
      int ascii = Math.min(asciiAhead(text, offset), end - offset);
      offset = ascii > 0 ? offset + ascii : next(text, offset);
      count += Math.max(ascii, 1);
    }
    return count;
  }

  /// How many of the next eight bytes come before one that is not ASCII.
  private static int asciiAhead(TextView text, int offset) {
    return Long.numberOfTrailingZeros(text.wordAt(offset) & HIGH_BITS) / Byte.SIZE;
  }

  static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  public static boolean isAscii(TextView text) {
    long bits = 0;
    for (int left = text.length(); left > 0; left -= Long.BYTES) {
      bits |= text.wordAt(text.length() - left);
    }
    return (bits & HIGH_BITS) == 0;
  }

  public static boolean isValid(TextView text) {
    for (int offset = isAscii(text) ? text.length() : 0, width;
        offset < text.length();
        offset += width) {
      width = wellFormed(text, offset);
      if (width < 0) {
        return false;
      }
    }
    return true;
  }

  /// The length of the character at `offset`, or the negated length of what must be replaced there.
  static int wellFormed(TextView text, int offset) {
    int first = text.byteAt(offset) & 0xFF;
    if (first < 0xC2 || first > 0xF4) {
      return first < 0x80 ? 1 : -1;
    }
    int width = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    int low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    int high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < width; i++) {
      int value = offset + i < text.length() ? text.byteAt(offset + i) & 0xFF : 0;
      if (i == 1 ? value < low || value > high : !isContinuation((byte) value)) {
        return -i;
      }
    }
    return width;
  }

  /// The character at `offset`, or U+FFFD if it is ill-formed.
  public static int codePoint(TextView text, int offset) {
    int width = wellFormed(text, offset);
    if (width <= 1) {
      return width == 1 ? text.byteAt(offset) : 0xFFFD;
    }
    int character = text.byteAt(offset) & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      character = character << 6 | (text.byteAt(offset + i) & 0x3F);
    }
    return character;
  }

  /// What Spark sees where it works on a Java string: U+FFFD in place of what is not UTF-8.
  public static TextView repaired(TextView text) {
    return isValid(text) ? text : Text.of(text.toString());
  }

  public static boolean matchesAt(TextView text, int offset, TextView part) {
    return matchesAt(text, offset, part, 0, part.length());
  }

  /// Whether the range `[from, to)` of `part` lies in `text` at that offset.
  static boolean matchesAt(TextView text, int offset, TextView part, int from, int to) {
    int length = to - from;
    if (offset < 0 || length > text.length() - offset) {
      return false;
    }
    for (int left = length; left > 0; left -= Long.BYTES) {
      long difference = text.wordAt(offset + length - left) ^ part.wordAt(to - left);
      if (difference != 0) {
        // A search comes here at every offset.
        Interrupts.check();
        return Long.numberOfTrailingZeros(difference) / Byte.SIZE >= left;
      }
    }
    return true;
  }

  /// The first offset of `part` at or after `start`, or -1.
  public static int find(TextView text, TextView part, int start) {
    return find(text, start, part, 0, part.length());
  }

  /// Looks for the range `[from, to)` of `part`.
  static int find(TextView text, int start, TextView part, int from, int to) {
    int last = text.length() - (to - from);
    if (from == to) {
      return start <= last ? start : -1;
    }
    long firsts = (part.byteAt(from) & 0xFF) * ONES;
    for (int offset = start; offset <= last && offset >= 0; ) {
      long differences = text.wordAt(offset) ^ firsts;
      // The lowest bit that is left marks the first byte that is zero.
      int ahead =
          Long.numberOfTrailingZeros((differences - ONES) & ~differences & HIGH_BITS) / Byte.SIZE;
      offset += ahead;
      if (ahead < Long.BYTES) {
        if (to - from == 1 ? offset <= last : matchesAt(text, offset, part, from, to)) {
          return offset;
        }
        offset++;
      }
    }
    return -1;
  }

  /// How often `part`, which is not empty, occurs without overlapping itself.
  static int occurrences(TextView text, TextView part) {
    int count = 0;
    for (int at = find(text, part, 0); at >= 0; at = find(text, part, at + part.length())) {
      count++;
    }
    return count;
  }

  /// Where the spaces and control characters at the start end. Casts ignore them.
  public static int afterBlanks(TextView text) {
    int start = 0;
    while (start < text.length() && isBlank(text.byteAt(start))) {
      start++;
    }
    return start;
  }

  /// Where those at the end begin.
  public static int beforeBlanks(TextView text) {
    int end = text.length();
    while (end > 0 && isBlank(text.byteAt(end - 1))) {
      end--;
    }
    return end;
  }

  private static boolean isBlank(byte value) {
    return (value >= 0 && value <= ' ') || value == 0x7F;
  }
}
