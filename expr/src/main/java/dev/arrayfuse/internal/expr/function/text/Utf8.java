package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Text;
import java.util.Arrays;

/// Walks UTF-8 as Spark does: the first byte alone gives a character's length, and a byte that
/// starts none counts as one.
public final class Utf8 {
  public static final Text EMPTY = Text.wrap(new byte[0]);
  static final Text SPACE = Text.of(" ");

  private Utf8() {}

  /// Where the character at `offset` ends.
  static int next(byte[] bytes, int offset) {
    int first = bytes[offset] & 0xFF;
    int width = first < 0xC2 || first > 0xF4 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    return Math.min(offset + width, bytes.length);
  }

  /// Moves on by `count` characters, or to the end.
  static int skip(byte[] bytes, int offset, long count) {
    if (count >= bytes.length - offset) {
      return bytes.length;
    }
    int position = offset;
    for (int i = 0; i < count && position < bytes.length; i++) {
      position = next(bytes, position);
    }
    return position;
  }

  /// How many characters start before `end`.
  static int count(byte[] bytes, int end) {
    int count = 0;
    for (int offset = 0; offset < end; offset = next(bytes, offset)) {
      count++;
    }
    return count;
  }

  static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  static boolean isAscii(byte[] bytes) {
    return isAscii(bytes, bytes.length);
  }

  static boolean isAscii(byte[] bytes, int end) {
    int bits = 0;
    for (int i = 0; i < end; i++) {
      bits |= bytes[i];
    }
    return bits >= 0;
  }

  /// The well-formed character at `offset`.
  static int codePoint(byte[] bytes, int offset) {
    if (bytes[offset] >= 0) {
      return bytes[offset];
    }
    int end = next(bytes, offset);
    int character = bytes[offset] & (0x7F >> (end - offset));
    for (int i = offset + 1; i < end; i++) {
      character = character << 6 | (bytes[i] & 0x3F);
    }
    return character;
  }

  /// Writes a character at `offset`, and returns where it ends.
  static int put(int character, byte[] bytes, int offset) {
    int tail = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    bytes[offset] = (byte) ((tail == 0 ? 0 : 0xFF80 >> tail) | character >> (6 * tail));
    for (int i = 1; i <= tail; i++) {
      bytes[offset + i] = (byte) (0x80 | (character >> (6 * (tail - i)) & 0x3F));
    }
    return offset + tail + 1;
  }

  static boolean isValid(byte[] bytes) {
    return isValid(bytes, bytes.length);
  }

  static boolean isValid(byte[] bytes, int end) {
    for (int offset = 0; offset < end; ) {
      int length = wellFormed(bytes, offset);
      if (length < 0) {
        return false;
      }
      offset += length;
    }
    return true;
  }

  /// The length of the character at `offset`, or the negated length of what must be replaced there.
  static int wellFormed(byte[] bytes, int offset) {
    int first = bytes[offset] & 0xFF;
    if (first < 0xC2 || first > 0xF4) {
      return first < 0x80 ? 1 : -1;
    }
    int width = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    int low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    int high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < width; i++) {
      int value = offset + i < bytes.length ? bytes[offset + i] & 0xFF : 0;
      if (i == 1 ? value < low || value > high : !isContinuation((byte) value)) {
        return -i;
      }
    }
    return width;
  }

  /// What Spark sees where it works on a Java string: U+FFFD in place of what is not UTF-8.
  static Text repaired(Text text) {
    return isValid(text.bytes()) ? text : Text.of(text.toString());
  }

  static boolean matchesAt(byte[] bytes, int offset, byte[] part) {
    // A search calls this at every offset.
    Interrupts.check();
    return offset >= 0
        && part.length <= bytes.length - offset
        && Arrays.equals(bytes, offset, offset + part.length, part, 0, part.length);
  }

  /// The first offset of `part` at or after `start`, or -1.
  static int find(byte[] bytes, byte[] part, int start) {
    return find(bytes, start, part, 0, part.length);
  }

  /// Looks for the range `[from, to)` of `part`.
  static int find(byte[] bytes, int start, byte[] part, int from, int to) {
    int length = to - from;
    for (int i = start; i <= bytes.length - length; i++) {
      if (length == 0 || bytes[i] == part[from]) {
        if (Arrays.equals(bytes, i, i + length, part, from, to)) {
          return i;
        }
        Interrupts.check();
      }
    }
    return -1;
  }

  static Text slice(Text text, int start, int end) {
    if (start >= end) {
      return EMPTY;
    }
    byte[] bytes = text.bytes();
    return end - start == bytes.length ? text : Text.wrap(Arrays.copyOfRange(bytes, start, end));
  }

  /// Without the spaces and control characters at its ends, which casts ignore.
  public static Text trimmed(Text text) {
    return slice(text, afterBlanks(text.bytes()), beforeBlanks(text.bytes()));
  }

  public static int afterBlanks(byte[] bytes) {
    int start = 0;
    while (start < bytes.length && isBlank(bytes[start])) {
      start++;
    }
    return start;
  }

  public static int beforeBlanks(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  private static boolean isBlank(byte value) {
    return (value >= 0 && value <= ' ') || value == 0x7F;
  }
}
