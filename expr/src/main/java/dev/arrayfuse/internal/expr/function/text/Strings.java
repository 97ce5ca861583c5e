package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.BitSet;

/// The string functions that repeat, pad, replace and reverse.
public final class Strings {
  static final Text SPACE = Text.of(" ");

  /// A long run of a shorter pattern is written in pieces of about this size.
  private static final int PIECE = 4096;

  private Strings() {}

  static TextView repeat(TextView text, int times, Outcome outcome) {
    long size = (long) text.length() * times;
    return size <= 0 || isTooLarge(size, outcome)
        ? Text.EMPTY
        : fill(outcome.newText(), text, (int) size).finish();
  }

  static TextView space(int count, Outcome outcome) {
    return repeat(SPACE, count, outcome);
  }

  static TextView lpad(Site site, TextView text, int length, TextView padding, Outcome outcome) {
    int added = padding(site, text, length, padding, outcome);
    return added == 0
        ? Substrings.left(site, text, length, outcome)
        : fill(outcome.newText(), padding, added).append(text).finish();
  }

  static TextView rpad(Site site, TextView text, int length, TextView padding, Outcome outcome) {
    int added = padding(site, text, length, padding, outcome);
    return added == 0
        ? Substrings.left(site, text, length, outcome)
        : fill(outcome.newText().append(text), padding, added).finish();
  }

  static TextView replace(TextView text, TextView part, TextView replacement, Outcome outcome) {
    int at = part.length() == 0 ? -1 : Utf8.find(text, part, 0);
    long growth = (long) replacement.length() - part.length();
    if (at < 0
        || (growth > 0
            && (growth + 1) * text.length() > Limits.TEXT_BYTES
            && isTooLarge(text.length() + growth * Utf8.occurrences(text, part), outcome))) {
      return text;
    }
    TextBuilder replaced = outcome.newText();
    int start = 0;
    for (; at >= 0; at = Utf8.find(text, part, start)) {
      replaced.append(text, start, at).append(replacement);
      start = at + part.length();
    }
    return replaced.append(text, start, text.length()).finish();
  }

  static TextView translate(TextView written, TextView from, TextView to, Outcome outcome) {
    TextView text = Utf8.repaired(written);
    TextView sources = Utf8.repaired(from);
    TextView targets = Utf8.repaired(to);
    TextBuilder translated = outcome.newText();
    for (int offset = 0, end; offset < text.length(); offset = end) {
      Interrupts.check();
      end = Utf8.next(text, offset);
      int source = Utf8.find(sources, 0, text, offset, end);
      if (source < 0) {
        translated.append(text, offset, end);
        continue;
      }
      int target = Utf8.skip(targets, 0, Utf8.count(sources, source));
      if (target < targets.length() && targets.byteAt(target) != 0) {
        translated.append(targets, target, Utf8.next(targets, target));
      }
    }
    return translated.finish();
  }

  /// Reverses the characters of a string, and the bytes of a binary.
  public static TextView reverse(Site site, TextView text, Outcome outcome) {
    boolean isBinary = site.result() == Simple.BINARY;
    BitSet starts = isBinary || Utf8.isValid(text) ? null : starts(text);
    TextBuilder reversed = outcome.newText();
    for (int start = text.length() - 1, end = text.length(); start >= 0; start--) {
      if (isBinary
          || (starts == null ? !Utf8.isContinuation(text.byteAt(start)) : starts.get(start))) {
        reversed.append(text, start, end);
        end = start;
      }
    }
    return reversed.finish();
  }

  /// Only a walk forwards finds the characters of broken UTF-8.
  private static BitSet starts(TextView text) {
    BitSet starts = new BitSet(text.length());
    for (int offset = 0; offset < text.length(); offset = Utf8.next(text, offset)) {
      starts.set(offset);
    }
    return starts;
  }

  static TextView chr(long code, Outcome outcome) {
    return code < 0 ? Text.EMPTY : outcome.newText().appendCharacter((int) (code & 0xFF)).finish();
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

  /// How many bytes of padding bring the text to that length.
  private static int padding(
      Site site, TextView text, int length, TextView padding, Outcome outcome) {
    boolean isBinary = site.result() == Simple.BINARY;
    long missing = (long) length - (isBinary ? text.length() : Substrings.length(text));
    if (missing <= 0 || padding.length() == 0) {
      return 0;
    }
    long added = missing;
    if (!isBinary) {
      int characters = Substrings.length(padding);
      added = missing / characters * padding.length() + Utf8.skip(padding, 0, missing % characters);
    }
    return isTooLarge(text.length() + added, outcome) ? 0 : (int) added;
  }

  /// Appends `size` bytes of the pattern, over and over.
  private static TextBuilder fill(TextBuilder target, TextView pattern, int size) {
    TextView piece = pattern;
    if (size / pattern.length() > PIECE && pattern.length() < PIECE) {
      byte[] bytes = new byte[PIECE / pattern.length() * pattern.length()];
      for (int at = 0; at < bytes.length; at += pattern.length()) {
        pattern.copyTo(0, pattern.length(), bytes, at);
      }
      piece = Text.wrap(bytes);
    }
    for (int left = size; left > 0; left -= piece.length()) {
      target.append(piece, 0, Math.min(left, piece.length()));
    }
    return target;
  }
}
