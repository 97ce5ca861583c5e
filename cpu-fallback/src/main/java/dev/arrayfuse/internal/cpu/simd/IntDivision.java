package dev.arrayfuse.internal.cpu.simd;

import static dev.arrayfuse.internal.cpu.simd.IntOperations.LANES;
import static dev.arrayfuse.internal.cpu.simd.IntOperations.SPECIES;
import static dev.arrayfuse.internal.cpu.simd.IntOperations.offset;
import static dev.arrayfuse.internal.hof.ir.ConstantDivision.SMALL_BITS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.ConstantDivision;
import dev.arrayfuse.internal.hof.ir.Op;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/// The primitive for a divisor that is known only when a tile runs, by a
/// [ConstantDivision#reciprocal].
///
/// Each loop computes the magnitude `n * keep + quotient * factor`, which is the quotient or the
/// remainder, and gives it a sign. As in the templates, no helper handles a vector.
final class IntDivision {
  private IntDivision() {}

  static void divide(Op op, long out, long dividends, Range range, int divisor, int count) {
    long magnitude = Math.abs((long) divisor);
    int log = Long.SIZE - Long.numberOfLeadingZeros(magnitude - 1);
    boolean remainder = op == Op.REM;
    int flip = remainder ? 0 : divisor >> 31;
    if (Long.bitCount(magnitude) == 1) {
      byPowerOfTwo(
          out, dividends, remainder ? 0 : log, remainder ? (int) (magnitude - 1) : -1, flip, count);
      return;
    }
    int keep = remainder ? -1 : 0;
    int factor = remainder ? (int) -magnitude : 1;
    boolean isSmall = log <= SMALL_BITS && range.fitsBits(SMALL_BITS);
    int shift = (isSmall ? SMALL_BITS : Integer.SIZE - 1) + log;
    long multiplier = ConstantDivision.reciprocal(magnitude, shift);
    if (isSmall) {
      small(out, dividends, (int) multiplier, shift, keep, factor, flip, count);
    } else {
      any(out, dividends, multiplier, shift, keep, factor, flip, count);
    }
  }

  private static void byPowerOfTwo(long out, long in, int shift, int mask, int flip, int count) {
    for (int i = 0; i < Tile.position(count); i += LANES) {
      IntVector x =
          IntVector.fromMemorySegment(SPECIES, Native.ALL, offset(in, i), VectorShapes.ORDER);
      IntVector sign = x.lanewise(ASHR, 31).lanewise(XOR, flip);
      x.abs()
          .lanewise(LSHR, shift)
          .and(mask)
          .lanewise(XOR, sign)
          .sub(sign)
          .intoMemorySegment(Native.ALL, offset(out, i), VectorShapes.ORDER);
    }
  }

  private static void small(
      long out, long in, int multiplier, int shift, int keep, int factor, int flip, int count) {
    for (int i = 0; i < Tile.position(count); i += LANES) {
      IntVector x =
          IntVector.fromMemorySegment(SPECIES, Native.ALL, offset(in, i), VectorShapes.ORDER);
      IntVector n = x.abs();
      IntVector quotient = n.mul(multiplier).lanewise(LSHR, shift);
      IntVector sign = x.lanewise(ASHR, 31).lanewise(XOR, flip);
      n.and(keep)
          .add(quotient.mul(factor))
          .lanewise(XOR, sign)
          .sub(sign)
          .intoMemorySegment(Native.ALL, offset(out, i), VectorShapes.ORDER);
    }
  }

  /// Even and odd lanes are multiplied apart, each in the low half of a `long`.
  private static void any(
      long out, long in, long multiplier, int shift, int keep, int factor, int flip, int count) {
    LongVector wide = LongVector.broadcast(LongOperations.SPECIES, multiplier).and(0xFFFF_FFFFL);
    for (int i = 0; i < Tile.position(count); i += LANES) {
      IntVector x =
          IntVector.fromMemorySegment(SPECIES, Native.ALL, offset(in, i), VectorShapes.ORDER);
      IntVector n = x.abs();
      LongVector pairs = n.reinterpretAsLongs();
      LongVector even = pairs.and(0xFFFF_FFFFL).mul(wide).lanewise(LSHR, shift);
      LongVector odd = pairs.lanewise(LSHR, 32).mul(wide).lanewise(LSHR, shift);
      IntVector quotient = even.or(odd.lanewise(LSHL, 32)).reinterpretAsInts();
      IntVector sign = x.lanewise(ASHR, 31).lanewise(XOR, flip);
      n.and(keep)
          .add(quotient.mul(factor))
          .lanewise(XOR, sign)
          .sub(sign)
          .intoMemorySegment(Native.ALL, offset(out, i), VectorShapes.ORDER);
    }
  }
}
