package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_INDEX_OF_ZERO;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Site;

/// The string functions that measure, search and cut.
final class Substrings {

  private Substrings() {}

  static int length(Text text) {
    return Utf8.count(text.bytes(), text.bytes().length);
  }

  static int octetLength(Text text) {
    return text.bytes().length;
  }

  static int bitLength(Text text) {
    return text.bytes().length * Byte.SIZE;
  }

  static boolean contains(Text text, Text part) {
    return Utf8.find(text.bytes(), part.bytes(), 0) >= 0;
  }

  static boolean startsWith(Text text, Text part) {
    return Utf8.matchesAt(text.bytes(), 0, part.bytes());
  }

  static boolean endsWith(Text text, Text part) {
    return Utf8.matchesAt(text.bytes(), text.bytes().length - part.bytes().length, part.bytes());
  }

  static int instr(Text text, Text part) {
    return locate(part, text, 1);
  }

  static int instrFrom(Text text, Text part, int start, Outcome outcome) {
    return instrOccurrence(text, part, start, 1, outcome);
  }

  /// A negative `start` counts from the end, and searches backwards.
  static int instrOccurrence(Text text, Text part, int start, int occurrence, Outcome outcome) {
    if (occurrence <= 0) {
      outcome.fail(
          "INVALID_PARAMETER_VALUE.OCCURRENCE",
          "The occurrence of `instr` must be positive, not %s.",
          occurrence);
      return 0;
    }
    byte[] bytes = text.bytes();
    if (part.bytes().length == 0 || start == 0) {
      return part.bytes().length == 0 ? 1 : 0;
    }
    int offset = start > 0 ? Utf8.skip(bytes, 0, start - 1L) : bytes.length;
    for (int i = start; i < 0 && offset >= 0; i++) {
      offset = previous(bytes, offset);
    }
    int remaining = occurrence;
    while (offset >= 0 && offset < bytes.length) {
      if (Utf8.matchesAt(bytes, offset, part.bytes()) && --remaining == 0) {
        return Utf8.count(bytes, offset) + 1;
      }
      offset = start > 0 ? Utf8.next(bytes, offset) : previous(bytes, offset);
    }
    return 0;
  }

  static int locate(Text part, Text text, int start) {
    if (start < 1 || part.bytes().length == 0) {
      return start < 1 ? 0 : 1;
    }
    byte[] bytes = text.bytes();
    int position = 1;
    for (int offset = 0; offset < bytes.length; offset = Utf8.next(bytes, offset)) {
      if (position >= start && Utf8.matchesAt(bytes, offset, part.bytes())) {
        return position;
      }
      position++;
    }
    return 0;
  }

  static Text substring(Site site, Text text, int position, int length) {
    byte[] bytes = text.bytes();
    boolean isBinary = site.result() == Simple.BINARY;
    long start = position > 0 ? position - 1 : position;
    if (position < 0) {
      start += isBinary ? bytes.length : length(text);
    }
    long end = start + length;
    start = Math.max(start, 0);
    if (isBinary) {
      return Utf8.slice(text, Math.clamp(start, 0, bytes.length), Math.clamp(end, 0, bytes.length));
    }
    int from = Utf8.skip(bytes, 0, start);
    return Utf8.slice(text, from, Utf8.skip(bytes, from, end - start));
  }

  static Text left(Site site, Text text, int length) {
    return substring(site, text, 1, length);
  }

  static Text right(Site site, Text text, int length) {
    return length <= 0 ? Utf8.EMPTY : substring(site, text, -length, Integer.MAX_VALUE);
  }

  static Text substringIndex(Text text, Text delimiter, int count) {
    byte[] bytes = text.bytes();
    int width = delimiter.bytes().length;
    if (width == 0 || count == 0) {
      return Utf8.EMPTY;
    }
    int step = Integer.signum(count);
    int remaining = count;
    for (int i = count > 0 ? 0 : bytes.length - width; i >= 0 && i < bytes.length; i += step) {
      if (Utf8.matchesAt(bytes, i, delimiter.bytes())) {
        remaining -= step;
        if (remaining == 0) {
          return count > 0 ? Utf8.slice(text, 0, i) : Utf8.slice(text, i + width, bytes.length);
        }
      }
    }
    return text;
  }

  static Text splitPart(Text whole, Text separator, int position, Outcome outcome) {
    if (position == 0) {
      outcome.fail(INVALID_INDEX_OF_ZERO, "The parts of `split_part` are counted from 1 or -1.");
      return Utf8.EMPTY;
    }
    if (separator.bytes().length == 0) {
      return position == 1 || position == -1 ? whole : Utf8.EMPTY;
    }
    Text text = Utf8.repaired(whole);
    byte[] bytes = text.bytes();
    byte[] delimiter = Utf8.repaired(separator).bytes();
    long index = position > 0 ? position - 1 : position + 1 + occurrences(bytes, delimiter);
    int start = 0;
    for (; index > 0 && start >= 0; index--) {
      int found = Utf8.find(bytes, delimiter, start);
      start = found < 0 ? -1 : found + delimiter.length;
    }
    if (index < 0 || start < 0) {
      return Utf8.EMPTY;
    }
    int end = Utf8.find(bytes, delimiter, start);
    return Utf8.slice(text, start, end < 0 ? bytes.length : end);
  }

  /// How often `part`, which is not empty, occurs without overlapping itself.
  static int occurrences(byte[] bytes, byte[] part) {
    int count = 0;
    for (int at = Utf8.find(bytes, part, 0);
        at >= 0;
        at = Utf8.find(bytes, part, at + part.length)) {
      count++;
    }
    return count;
  }

  static Text trim(Text text) {
    return trimEnd(trimStart(text));
  }

  static Text trimCharacters(Text text, Text characters) {
    return trimEndCharacters(trimStartCharacters(text, characters), characters);
  }

  static Text trimStart(Text text) {
    return trimStartCharacters(text, Utf8.SPACE);
  }

  static Text trimStartCharacters(Text text, Text characters) {
    byte[] bytes = text.bytes();
    int start = 0;
    while (start < bytes.length && isAmong(characters, bytes, start)) {
      start = Utf8.next(bytes, start);
    }
    return Utf8.slice(text, start, bytes.length);
  }

  static Text trimEnd(Text text) {
    byte[] bytes = text.bytes();
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == ' ') {
      end--;
    }
    return Utf8.slice(text, 0, end);
  }

  static Text trimEndCharacters(Text text, Text characters) {
    byte[] bytes = text.bytes();
    int end = 0;
    for (int offset = 0; offset < bytes.length; offset = Utf8.next(bytes, offset)) {
      if (!isAmong(characters, bytes, offset)) {
        end = Utf8.next(bytes, offset);
      }
    }
    return Utf8.slice(text, 0, end);
  }

  static int ascii(Text text) {
    byte[] bytes = text.bytes();
    if (bytes.length == 0 || bytes[0] >= 0) {
      return bytes.length == 0 ? 0 : bytes[0];
    }
    return Utf8.slice(text, 0, Utf8.next(bytes, 0)).toString().codePointAt(0);
  }

  private static boolean isAmong(Text characters, byte[] bytes, int offset) {
    Interrupts.check();
    return Utf8.find(characters.bytes(), 0, bytes, offset, Utf8.next(bytes, offset)) >= 0;
  }

  private static int previous(byte[] bytes, int offset) {
    int position = offset - 1;
    while (position > 0 && Utf8.isContinuation(bytes[position])) {
      position--;
    }
    return position;
  }
}
