package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_INDEX_OF_ZERO;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.Site;

/// The string functions that measure, search and cut. None copies a byte of valid UTF-8.
final class Substrings {
  private Substrings() {}

  static int length(TextView text) {
    return Utf8.count(text, text.length());
  }

  static int octetLength(TextView text) {
    return text.length();
  }

  static int bitLength(TextView text) {
    return text.length() * Byte.SIZE;
  }

  static int ascii(TextView text) {
    return text.length() == 0 ? 0 : Utf8.codePoint(text, 0);
  }

  static boolean contains(TextView text, TextView part) {
    return Utf8.find(text, part, 0) >= 0;
  }

  static boolean startsWith(TextView text, TextView part) {
    return Utf8.matchesAt(text, 0, part);
  }

  static boolean endsWith(TextView text, TextView part) {
    return Utf8.matchesAt(text, text.length() - part.length(), part);
  }

  /// A negative `start` counts from the end, and searches backwards.
  static int instr(TextView text, TextView part, int start, int occurrence, Outcome outcome) {
    if (occurrence <= 0) {
      outcome.fail(
          "INVALID_PARAMETER_VALUE.OCCURRENCE",
          "The occurrence of `instr` must be positive, not %s.",
          occurrence);
      return 0;
    }
    return position(text, part, start, occurrence);
  }

  static int locate(TextView part, TextView text, int start) {
    return start < 1 ? 0 : position(text, part, start, 1);
  }

  private static int position(TextView text, TextView part, int start, int occurrence) {
    if (part.length() == 0 || start == 0) {
      return part.length() == 0 ? 1 : 0;
    }
    int offset = start > 0 ? Utf8.skip(text, 0, start - 1L) : text.length();
    for (int i = start; i < 0 && offset >= 0; i++) {
      offset = previous(text, offset);
    }
    int remaining = occurrence;
    while (offset >= 0 && offset < text.length()) {
      if (Utf8.matchesAt(text, offset, part) && --remaining == 0) {
        return Utf8.count(text, offset) + 1;
      }
      offset = start > 0 ? Utf8.next(text, offset) : previous(text, offset);
    }
    return 0;
  }

  private static int previous(TextView text, int offset) {
    int position = offset - 1;
    while (position > 0 && Utf8.isContinuation(text.byteAt(position))) {
      position--;
    }
    return position;
  }

  static TextView substring(Site site, TextView text, int position, int length, Outcome outcome) {
    long range = range(site, text, position, length);
    return outcome.slice(text, (int) (range >>> Integer.SIZE), (int) range);
  }

  /// The offsets of a substring's start and end, as the high and the low half.
  static long range(Site site, TextView text, int position, int length) {
    boolean isBinary = site.result() == Simple.BINARY;
    long start = position > 0 ? position - 1 : position;
    if (position < 0) {
      start += isBinary ? text.length() : length(text);
    }
    long end = start + length;
    start = Math.max(start, 0);
    int from = isBinary ? Math.clamp(start, 0, text.length()) : Utf8.skip(text, 0, start);
    return (long) from << Integer.SIZE
        | (isBinary ? Math.clamp(end, from, text.length()) : Utf8.skip(text, from, end - start));
  }

  static TextView left(Site site, TextView text, int length, Outcome outcome) {
    return substring(site, text, 1, length, outcome);
  }

  static TextView right(Site site, TextView text, int length, Outcome outcome) {
    return length <= 0 ? Text.EMPTY : substring(site, text, -length, Integer.MAX_VALUE, outcome);
  }

  static TextView substringIndex(TextView text, TextView delimiter, int count, Outcome outcome) {
    int width = delimiter.length();
    if (width == 0 || count == 0) {
      return Text.EMPTY;
    }
    int step = Integer.signum(count);
    int remaining = count;
    for (int i = count > 0 ? 0 : text.length() - width; i >= 0 && i < text.length(); i += step) {
      if (Utf8.matchesAt(text, i, delimiter)) {
        remaining -= step;
        if (remaining == 0) {
          return outcome.slice(text, count > 0 ? 0 : i + width, count > 0 ? i : text.length());
        }
      }
    }
    return text;
  }

  static TextView splitPart(TextView whole, TextView separator, int position, Outcome outcome) {
    if (position == 0) {
      outcome.fail(INVALID_INDEX_OF_ZERO, "The parts of `split_part` are counted from 1 or -1.");
      return Text.EMPTY;
    }
    if (separator.length() == 0) {
      return position == 1 || position == -1 ? whole : Text.EMPTY;
    }
    TextView text = Utf8.repaired(whole);
    TextView delimiter = Utf8.repaired(separator);
    long index = position > 0 ? position - 1 : position + 1 + Utf8.occurrences(text, delimiter);
    int start = 0;
    for (; index > 0 && start >= 0; index--) {
      int found = Utf8.find(text, delimiter, start);
      start = found < 0 ? -1 : found + delimiter.length();
    }
    if (index < 0 || start < 0) {
      return Text.EMPTY;
    }
    int end = Utf8.find(text, delimiter, start);
    return outcome.slice(text, start, end < 0 ? text.length() : end);
  }

  static TextView trim(TextView text, TextView characters, Outcome outcome) {
    int start = afterAny(text, characters);
    return outcome.slice(text, start, beforeAny(text, characters, start));
  }

  static TextView trimStart(TextView text, TextView characters, Outcome outcome) {
    return outcome.slice(text, afterAny(text, characters), text.length());
  }

  static TextView trimEnd(TextView text, TextView characters, Outcome outcome) {
    return outcome.slice(text, 0, beforeAny(text, characters, 0));
  }

  /// Without characters, `trim` takes bytes that are spaces off the end, even from a character that
  /// is cut short.
  static TextView trimSpaces(TextView text, Outcome outcome) {
    int start = afterSpaces(text);
    return outcome.slice(text, start, beforeSpaces(text, start));
  }

  static TextView trimLeadingSpaces(TextView text, Outcome outcome) {
    return outcome.slice(text, afterSpaces(text), text.length());
  }

  static TextView trimTrailingSpaces(TextView text, Outcome outcome) {
    return outcome.slice(text, 0, beforeSpaces(text, 0));
  }

  private static int afterSpaces(TextView text) {
    int start = 0;
    int spaces;
    do {
      spaces = Long.numberOfTrailingZeros(text.wordAt(start) ^ (' ' * Utf8.ONES)) / Byte.SIZE;
      start += spaces;
    } while (spaces == Long.BYTES);
    return start;
  }

  private static int beforeSpaces(TextView text, int start) {
    int end = text.length();
    while (end > start && text.byteAt(end - 1) == ' ') {
      end--;
    }
    return end;
  }

  private static int afterAny(TextView text, TextView characters) {
    int start = 0;
    while (start < text.length() && isAmong(characters, text, start)) {
      start = Utf8.next(text, start);
    }
    return start;
  }

  /// It walks forwards, since only that tells where the characters of broken UTF-8 begin.
  private static int beforeAny(TextView text, TextView characters, int start) {
    int end = start;
    for (int offset = start; offset < text.length(); offset = Utf8.next(text, offset)) {
      if (!isAmong(characters, text, offset)) {
        end = Utf8.next(text, offset);
      }
    }
    return end;
  }

  private static boolean isAmong(TextView characters, TextView text, int offset) {
    Interrupts.check();
    return Utf8.find(characters, 0, text, offset, Utf8.next(text, offset)) >= 0;
  }
}
