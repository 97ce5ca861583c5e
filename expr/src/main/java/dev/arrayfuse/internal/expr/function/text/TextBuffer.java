package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import java.util.Arrays;

/// One string at a time, in memory that a thread reuses, so that fused code can test strings with
/// no object for each. A method named as an [Intrinsic] means what that function does.
///
/// It allocates only for a very long string, for one that is not UTF-8, and where the case of a
/// letter is not a matter of that letter alone.
public final class TextBuffer {
  /// A thread does not keep more than this.
  static final int MOST_KEPT = 1 << 20;

  private static final byte[] NONE = {};
  private static final ThreadLocal<TextBuffer[]> OF_THREAD =
      ThreadLocal.withInitial(() -> new TextBuffer[] {new TextBuffer(), new TextBuffer()});

  private final RegexSearch search = new RegexSearch();
  private byte[] kept = NONE;
  private byte[] spare = NONE;

  /// The string, followed by a zero unless the array ends there. So no character goes past its end.
  private byte[] bytes = NONE;

  private int length;

  private TextBuffer() {}

  /// The calling thread's buffer for a function's first operand or its second.
  public static TextBuffer of(int operand) {
    return OF_THREAD.get()[operand];
  }

  /// Starts on a string, and returns the array to whose start the caller copies its bytes.
  public byte[] prepare(int size) {
    if (size >= kept.length && size < MOST_KEPT) {
      kept = new byte[Math.min(2 * size + 1, MOST_KEPT)];
    }
    bytes = size < kept.length ? kept : new byte[size];
    return cut(0, size).bytes;
  }

  /// Stands for that string, which must then not be changed through this buffer.
  public TextBuffer view(Text text) {
    bytes = text.bytes();
    length = bytes.length;
    return this;
  }

  public TextBuffer lower() {
    return isAscii() ? flip('A', 'Z') : lowerLetters() ? this : view(Letters.lower(text()));
  }

  public TextBuffer upper() {
    return isAscii() ? flip('a', 'z') : view(Letters.upper(text()));
  }

  public TextBuffer trim() {
    int start = 0;
    int end = length;
    while (start < end && bytes[start] == ' ') {
      start++;
    }
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    return cut(start, end);
  }

  public TextBuffer substring(int position) {
    return substring(position, Integer.MAX_VALUE);
  }

  public TextBuffer substring(int position, int count) {
    long first = position < 0 ? (long) position + length() : Math.max(position - 1, 0);
    int start = skip(0, first);
    return cut(start, skip(start, Math.min(first, 0) + count));
  }

  public TextBuffer left(int count) {
    return substring(1, count);
  }

  public int length() {
    return Utf8.count(bytes, length);
  }

  public int octetLength() {
    return length;
  }

  public int compare(TextBuffer other) {
    return Arrays.compareUnsigned(bytes, 0, length, other.bytes, 0, other.length);
  }

  public boolean startsWith(TextBuffer part) {
    return has(part, 0);
  }

  public boolean endsWith(TextBuffer part) {
    return has(part, length - part.length);
  }

  public boolean contains(TextBuffer part) {
    for (int offset = 0; offset <= length - part.length; offset++) {
      if (has(part, offset)) {
        return true;
      }
    }
    return false;
  }

  public int instr(TextBuffer part) {
    int position = 1;
    for (int offset = 0;
        offset <= length - part.length;
        offset = Utf8.next(bytes, offset), position++) {
      if (has(part, offset)) {
        return position;
      }
    }
    return 0;
  }

  public boolean like(TextBuffer pattern, Text escape, Outcome outcome) {
    boolean isValid = Utf8.isValid(bytes, length) && Utf8.isValid(pattern.bytes, pattern.length);
    return isValid
        ? Likes.matches(bytes, length, pattern.bytes, pattern.length, escape.bytes(), outcome)
        : Likes.like(text(), pattern.text(), escape, outcome);
  }

  public boolean rlike(Text regex, Outcome outcome) {
    if (length < MOST_KEPT && Utf8.isValid(bytes, length)) {
      try {
        return search.finds(regex, bytes, length, outcome);
      } catch (StackOverflowError needsTheDeepStack) {
        return Regexes.matches(text(), regex, outcome);
      }
    }
    return Regexes.matches(text(), regex, outcome);
  }

  private boolean has(TextBuffer part, int offset) {
    if (offset < 0
        || part.length > length - offset
        || (part.length > 0 && bytes[offset] != part.bytes[0])) {
      return false;
    }
    Interrupts.check();
    return Arrays.equals(bytes, offset, offset + part.length, part.bytes, 0, part.length);
  }

  private int skip(int from, long characters) {
    int offset = from;
    for (long i = 0; i < characters && offset < length; i++) {
      offset = Utf8.next(bytes, offset);
    }
    return Math.min(offset, length);
  }

  private TextBuffer cut(int start, int end) {
    length = end - start;
    if (start > 0) {
      System.arraycopy(bytes, start, bytes, 0, length);
    }
    if (length < bytes.length) {
      bytes[length] = 0;
    }
    return this;
  }

  private boolean isAscii() {
    return Utf8.isAscii(bytes, length);
  }

  private TextBuffer flip(char first, char last) {
    Letters.flip(bytes, length, first, last);
    return this;
  }

  /// Changes nothing, and returns false, unless each letter has one lower form of its own.
  private boolean lowerLetters() {
    if (length >= MOST_KEPT / 2 || !Utf8.isValid(bytes, length)) {
      return false;
    }
    if (spare.length < 2 * length) {
      spare = new byte[Math.min(4 * length, MOST_KEPT)];
    }
    int size = 0;
    for (int offset = 0; offset < length; offset = Utf8.next(bytes, offset)) {
      int character = Utf8.codePoint(bytes, offset);
      if (character == 'Σ' || character == 'İ') {
        return false;
      }
      size = Utf8.put(Character.toLowerCase(character), spare, size);
    }
    System.arraycopy(spare, 0, prepare(size), 0, size);
    return true;
  }

  private Text text() {
    return Text.wrap(Arrays.copyOf(bytes, length));
  }
}
