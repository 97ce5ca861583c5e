package dev.arrayfuse.internal.expr;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Where a string function writes its result: see [Outcome#newText]. The function checks
/// [Limits#TEXT_BYTES] itself, where an argument can multiply the size.
public abstract class TextBuilder {
  /// How many bytes it has so far.
  public abstract int length();

  /// Appends the `count` low bytes of a word, from none to eight.
  public abstract TextBuilder appendWord(long word, int count);

  public abstract TextBuilder append(TextView text, int start, int end);

  /// The result, for the function to return. It appends nothing after this.
  public abstract TextView finish();

  /// Appends one byte.
  public final TextBuilder append(int value) {
    return appendWord(value, 1);
  }

  public final TextBuilder append(TextView text) {
    return append(text, 0, text.length());
  }

  public final TextBuilder append(String string) {
    return append(Text.wrap(string.getBytes(StandardCharsets.UTF_8)));
  }

  /// Appends a code point as UTF-8.
  public final TextBuilder appendCharacter(int character) {
    int tail = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    long word = ((tail == 0 ? 0 : 0xFF80 >> tail) | character >> (6 * tail)) & 0xFF;
    for (int i = 1; i <= tail; i++) {
      word |= (0x80L | (character >> (6 * (tail - i)) & 0x3F)) << (Byte.SIZE * i);
    }
    return appendWord(word, tail + 1);
  }

  /// Appends a number in decimal digits.
  public final TextBuilder appendNumber(long number) {
    if (number < 0) {
      append('-');
    }
    // Counted downwards, since the least value has no positive twin.
    return appendDigits(number < 0 ? number : -number);
  }

  private TextBuilder appendDigits(long negated) {
    long word = 0;
    int count = 0;
    long rest = negated;
    do {
      word = word << Byte.SIZE | ('0' - rest % 10);
      rest /= 10;
    } while (++count < Long.BYTES && rest != 0);
    return (rest == 0 ? this : appendDigits(rest)).appendWord(word, count);
  }

  /// Builds a [Text].
  static final class OnHeap extends TextBuilder {
    private byte[] bytes = new byte[32];
    private int length;

    @Override
    public int length() {
      return length;
    }

    @Override
    public TextBuilder appendWord(long word, int count) {
      reserve(count);
      for (int i = 0; i < count; i++) {
        bytes[length++] = (byte) (word >>> (Byte.SIZE * i));
      }
      return this;
    }

    @Override
    public TextBuilder append(TextView text, int start, int end) {
      reserve(end - start);
      text.copyTo(start, end, bytes, length);
      length += end - start;
      return this;
    }

    @Override
    public Text finish() {
      return Text.wrap(length == bytes.length ? bytes : Arrays.copyOf(bytes, length));
    }

    private void reserve(int more) {
      int needed = Math.addExact(length, more);
      if (needed > bytes.length) {
        int doubled = (int) Math.min(2L * bytes.length, Limits.TEXT_BYTES);
        bytes = Arrays.copyOf(bytes, Math.max(needed, doubled));
      }
    }
  }
}
