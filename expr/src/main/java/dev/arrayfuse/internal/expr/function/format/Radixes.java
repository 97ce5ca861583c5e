package dev.arrayfuse.internal.expr.function.format;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.Strings;

/// Numbers and bytes as the digits of another base.
final class Radixes {
  private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private Radixes() {}

  static TextView hexOfNumber(long value, Outcome outcome) {
    return appendUnsigned(outcome.newText(), value, 16).finish();
  }

  static TextView bin(long value, Outcome outcome) {
    return appendUnsigned(outcome.newText(), value, 2).finish();
  }

  static TextView hexOfBytes(TextView bytes, Outcome outcome) {
    if (Strings.isTooLarge(2L * bytes.length(), outcome)) {
      return Text.EMPTY;
    }
    TextBuilder hex = outcome.newText();
    for (int i = 0; i < bytes.length(); i++) {
      appendHex(hex, bytes.byteAt(i));
    }
    return hex.finish();
  }

  static void appendHex(TextBuilder target, byte value) {
    target.appendWord(DIGITS.charAt(value >> 4 & 0xF) | DIGITS.charAt(value & 0xF) << Byte.SIZE, 2);
  }

  /// An odd digit out is the first.
  static TextView unhex(TextView hex, Outcome outcome) {
    TextBuilder bytes = outcome.newText();
    for (int at = -(hex.length() % 2); at < hex.length(); at += 2) {
      int value = (at < 0 ? 0 : digit(hex.byteAt(at), 16) << 4) | digit(hex.byteAt(at + 1), 16);
      if (value < 0) {
        outcome.setNull();
        break;
      }
      bytes.append(value);
    }
    return bytes.finish();
  }

  /// The number ends at the first byte that is no digit. It is unsigned unless `to` is negative.
  static TextView convert(Site site, TextView text, int from, int to, Outcome outcome) {
    int at = 0;
    while (at < text.length() && text.byteAt(at) == ' ') {
      at++;
    }
    if (at == text.length() || !isBase(from) || !isBase(Math.abs(to))) {
      outcome.setNull();
      return Text.EMPTY;
    }
    boolean isNegative = text.byteAt(at) == '-';
    long value = 0;
    for (at += isNegative ? 1 : 0; at < text.length() && digit(text.byteAt(at), from) >= 0; at++) {
      long shifted = value * from;
      long next = shifted + digit(text.byteAt(at), from);
      if (Math.unsignedMultiplyHigh(value, from) != 0 || Long.compareUnsigned(next, shifted) < 0) {
        if (site.isStrict()) {
          outcome.fail(Conditions.ARITHMETIC_OVERFLOW, "'%s' needs more than 64 bits.", text);
        }
        value = -1;
        break;
      }
      value = next;
    }
    TextBuilder digits = outcome.newText();
    if (to > 0) {
      return appendUnsigned(digits, !isNegative ? value : value < 0 ? -1 : -value, to).finish();
    }
    return appendUnsigned(
            isNegative || value < 0 ? digits.append('-') : digits, value < 0 ? -value : value, -to)
        .finish();
  }

  private static boolean isBase(int base) {
    return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
  }

  private static int digit(byte value, int base) {
    return value < 0 ? -1 : Character.digit(value, base);
  }

  private static TextBuilder appendUnsigned(TextBuilder target, long value, int base) {
    long rest = Long.divideUnsigned(value, base);
    return (rest == 0 ? target : appendUnsigned(target, rest, base))
        .append(DIGITS.charAt((int) (value - rest * base)));
  }
}
