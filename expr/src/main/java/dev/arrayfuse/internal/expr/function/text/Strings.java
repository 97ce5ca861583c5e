package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The string functions that join, repeat and replace.
public final class Strings {

  private Strings() {}

  static Text concatWs(@Nullable Object[] values, Outcome outcome) {
    if (!(values[0] instanceof Text separator)) {
      outcome.setNull();
      return Utf8.EMPTY;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    for (int i = 1; i < values.length; i++) {
      if (values[i] instanceof List<?> array) {
        parts.addAll(array);
      } else {
        parts.add(values[i]);
      }
    }
    return TextJoins.join(parts, separator, outcome);
  }

  static Text repeat(Text text, int times, Outcome outcome) {
    long size = (long) text.bytes().length * times;
    if (size <= 0 || isTooLarge(size, outcome)) {
      return Utf8.EMPTY;
    }
    byte[] bytes = new byte[(int) size];
    fill(bytes, 0, bytes.length, text.bytes());
    return Text.wrap(bytes);
  }

  static Text space(int count, Outcome outcome) {
    return repeat(Utf8.SPACE, count, outcome);
  }

  static Text lpad(Site site, Text text, int length, Text padding, Outcome outcome) {
    return pad(site, text, length, padding.bytes(), true, outcome);
  }

  static Text rpad(Site site, Text text, int length, Text padding, Outcome outcome) {
    return pad(site, text, length, padding.bytes(), false, outcome);
  }

  static Text replace(Text text, Text search, Text replacement, Outcome outcome) {
    byte[] bytes = text.bytes();
    byte[] part = search.bytes();
    long count = part.length == 0 ? 0 : Substrings.occurrences(bytes, part);
    long size = bytes.length + count * (replacement.bytes().length - part.length);
    if (count == 0 || (size > bytes.length && isTooLarge(size, outcome))) {
      return text;
    }
    byte[] result = new byte[(int) size];
    ByteBuffer replaced = ByteBuffer.wrap(result);
    int start = 0;
    for (int at = Utf8.find(bytes, part, 0); at >= 0; at = Utf8.find(bytes, part, start)) {
      replaced.put(bytes, start, at - start).put(replacement.bytes());
      start = at + part.length;
    }
    replaced.put(bytes, start, bytes.length - start);
    return Text.wrap(result);
  }

  static Text translate(Text text, Text from, Text to) {
    String sources = from.toString();
    int[] targets = to.toString().codePoints().toArray();
    StringBuilder translated = new StringBuilder();
    for (int character : text.toString().codePoints().toArray()) {
      Interrupts.check();
      int offset = sources.indexOf(character);
      int index = offset < 0 ? -1 : sources.codePointCount(0, offset);
      if (index < 0) {
        translated.appendCodePoint(character);
      } else if (index < targets.length && targets[index] != 0) {
        translated.appendCodePoint(targets[index]);
      }
    }
    return Text.of(translated.toString());
  }

  static Text chr(long code) {
    return code < 0 ? Utf8.EMPTY : Text.of(Character.toString((int) (code & 0xFF)));
  }

  public static boolean isTooLarge(long size, Outcome outcome) {
    if (size > Limits.TEXT_BYTES) {
      outcome.fail(
          Conditions.SIZE_LIMIT,
          "The result needs %s bytes or more, and the limit is %s.",
          size,
          Limits.TEXT_BYTES);
    }
    return size > Limits.TEXT_BYTES;
  }

  private static Text pad(
      Site site, Text text, int length, byte[] padding, boolean isLeft, Outcome outcome) {
    byte[] bytes = text.bytes();
    boolean isBinary = site.result() == Simple.BINARY;
    long missing = (long) length - (isBinary ? bytes.length : Substrings.length(text));
    if (missing <= 0 || padding.length == 0) {
      return Substrings.left(site, text, length);
    }
    long added = missing;
    if (!isBinary) {
      int characters = Utf8.count(padding, padding.length);
      added = missing / characters * padding.length + Utf8.skip(padding, 0, missing % characters);
    }
    if (isTooLarge(bytes.length + added, outcome)) {
      return Utf8.EMPTY;
    }
    byte[] padded = new byte[(int) (bytes.length + added)];
    System.arraycopy(bytes, 0, padded, isLeft ? (int) added : 0, bytes.length);
    fill(padded, isLeft ? 0 : bytes.length, (int) added, padding);
    return Text.wrap(padded);
  }

  /// Writes `pattern` over and over, doubling what is already there.
  private static void fill(byte[] target, int start, int length, byte[] pattern) {
    System.arraycopy(pattern, 0, target, start, Math.min(pattern.length, length));
    for (int done = pattern.length; done < length; done *= 2) {
      System.arraycopy(target, start, target, start + done, Math.min(done, length - done));
    }
  }
}
