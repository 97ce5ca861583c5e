package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INTEGER;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import dev.arrayfuse.internal.expr.function.table.Site;

/// The bit operators. A shift's distance counts modulo the width, as in Java.
public final class Bitwise {
  private Bitwise() {}

  public static void addTo(FunctionTable table) {
    table.add(
        "bit_get getbit",
        "x, position",
        Returns.TINYINT.from(Takes.INTEGER, Takes.INT.like("0", "1", "7")),
        method(Bitwise::bit));
    Signature binary = Returns.FIRST.from(INTEGER, INTEGER).unified(Unify.ARITHMETIC);
    table.addWritten("&", "x & y", binary, method(Bitwise::and).lowersTo(Intrinsic.BIT_AND));
    table.addWritten("|", "x | y", binary, method(Bitwise::or).lowersTo(Intrinsic.BIT_OR));
    table.addWritten("^", "x ^ y", binary, method(Bitwise::xor).lowersTo(Intrinsic.BIT_XOR));
    Signature unary = Returns.FIRST.from(INTEGER);
    table.addWritten("~", "~x", unary, method(Bitwise::not).lowersTo(Intrinsic.BIT_NOT));
    Signature count = Returns.INT.from(Takes.INTEGER_OR_BOOLEAN);
    table.add("bit_count", "x", count, method(Long::bitCount).lowersTo(Intrinsic.BIT_COUNT));
    Signature shift = Returns.FIRST.from(Takes.INT_OR_BIGINT, INT);
    Implementation left = method(Bitwise::leftInt).or(method(Bitwise::leftLong));
    Implementation right = method(Bitwise::rightInt).or(method(Bitwise::rightLong));
    Implementation unsigned =
        method(Bitwise::rightUnsignedInt).or(method(Bitwise::rightUnsignedLong));
    table.add("shiftleft <<", "x, bits", shift, left.lowersTo(Intrinsic.SHIFT_LEFT));
    table.add("shiftright >>", "x, bits", shift, right.lowersTo(Intrinsic.SHIFT_RIGHT));
    table.add(
        "shiftrightunsigned >>>",
        "x, bits",
        shift,
        unsigned.lowersTo(Intrinsic.SHIFT_RIGHT_UNSIGNED));
  }

  static long and(long a, long b) {
    return a & b;
  }

  static long or(long a, long b) {
    return a | b;
  }

  static long xor(long a, long b) {
    return a ^ b;
  }

  static long not(long a) {
    return ~a;
  }

  static int leftInt(int a, int bits) {
    return a << bits;
  }

  static long leftLong(long a, int bits) {
    return a << bits;
  }

  static int rightInt(int a, int bits) {
    return a >> bits;
  }

  static long rightLong(long a, int bits) {
    return a >> bits;
  }

  static int rightUnsignedInt(int a, int bits) {
    return a >>> bits;
  }

  static long rightUnsignedLong(long a, int bits) {
    return a >>> bits;
  }

  static long bit(Site site, long value, int position, Outcome outcome) {
    int width = Long.bitCount(Types.max(site.parameters().getFirst())) + 1;
    if (position < 0 || position >= width) {
      outcome.fail(
          "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
          "The position must be from 0 to %s, not %s.",
          width - 1,
          position);
    }
    return value >> position & 1;
  }
}
