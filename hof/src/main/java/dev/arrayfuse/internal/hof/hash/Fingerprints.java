package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;

/// A word for each string: the sum of a term for each byte, so that a device can add them in any
/// order. Strings that differ seldom have the same one.
public final class Fingerprints {
  private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

  private Fingerprints() {}

  static long of(Text text) {
    long sum = 0;
    for (int i = 0; i < text.length(); i++) {
      long mixed = (((i + 1L) << Byte.SIZE) + text.byteAt(i)) * GOLDEN;
      sum += (mixed ^ mixed >>> Integer.SIZE) * GOLDEN;
    }
    return sum;
  }

  /// The same term, of a byte and its index.
  public static Value term(Builder ir, Value index, Value value) {
    Value place = ir.shift(Op.SHL, ir.add(ir.convert(index, Lane.I64), ir.i64(1)), Byte.SIZE);
    Value mixed = ir.mul(ir.add(place, ir.convert(value, Lane.I64)), ir.i64(GOLDEN));
    return ir.mul(ir.apply(Op.XOR, mixed, ir.shift(Op.USHR, mixed, Integer.SIZE)), ir.i64(GOLDEN));
  }
}
