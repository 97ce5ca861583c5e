package dev.arrayfuse.internal.cpu.simd;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.primitive.Elementwise;
import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Reducer;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Signatures;

/// Picks the SIMD loop for a primitive, where there is one.
public final class SimdPrimitives extends Primitives {
  private SimdPrimitives() {}

  /// Returns the supertype, so that a caller can be linked where the Vector API is absent.
  public static Primitives create() {
    return new SimdPrimitives();
  }

  @Override
  public String description() {
    return VectorShapes.BITS + "-bit SIMD";
  }

  @Override
  public int vectorBits() {
    return VectorShapes.BITS;
  }

  @Override
  public boolean canCompress() {
    return VectorShapes.CAN_COMPRESS;
  }

  @Override
  public Elementwise elementwise(Op op, Lane lane, int uniform) {

    if (!VectorShapes.HAS_MASKS_AND_CASTS
        && (op == Op.SELECT || Signatures.result(op, lane) != lane)) {
      return super.elementwise(op, lane, uniform);
    }
    Elementwise loop =
        switch (op == Op.SELECT ? sameWidthInteger(lane) : lane) {
          case I32 -> IntOperations.find(op, uniform);
          case I64 -> LongOperations.find(op, uniform);
          case F32 -> FloatOperations.find(op, uniform);
          case F64 -> DoubleOperations.find(op, uniform);
          case BOOL, REF, TEXT -> null;
        };
    return loop != null ? loop : super.elementwise(op, lane, uniform);
  }

  @Override
  public void divide(Op op, long out, long dividends, Range range, int divisor, int count) {
    if (divisor == 0) {
      fill(Lane.I32, out, 0, count);
    } else {
      IntDivision.divide(op, out, dividends, range, divisor, count);
    }
  }

  @Override
  public Reducer reducer(Reduction reduction, Lane lane) {
    Reducer loop =
        lane == Lane.I32 ? IntSegments.reducer(reduction) : LongSegments.reducer(reduction);
    return loop != null ? loop : super.reducer(reduction, lane);
  }

  @Override
  public void sumWidening(long accumulators, long values, Range range, Tile tile) {
    int limit = Integer.MAX_VALUE / Tile.CAPACITY;
    if (range.isWithin(-limit, limit)) {
      IntSegments.sumSmall(accumulators, values, tile);
    } else {
      IntSegments.sumHalves(accumulators, values, tile);
    }
  }

  @Override
  public void measure(Range range, Lane lane, long values, int count) {
    if (lane == Lane.I32) {
      IntSegments.measure(range, values, count);
    } else {
      measureLongs(range, values, count);
    }
  }

  /// The JIT compiler vectorizes this itself, whereas it boxed the Vector API's form.
  private static void measureLongs(Range range, long values, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < Tile.position(count); i++) {
      long value = Native.getLong(LongOperations.offset(values, i));
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
    range.set(least, greatest);
  }

  @Override
  public void fill(Lane lane, long out, long bits, int count) {
    if (sameWidthInteger(lane) == Lane.I32) {
      IntSegments.fill(out, bits, count);
    } else {
      LongSegments.fill(out, bits, count);
    }
  }

  @Override
  public void spread(Lane lane, long out, long parents, Tile tile) {
    if (sameWidthInteger(lane) == Lane.I32) {
      IntSegments.spread(out, parents, tile);
    } else {
      LongSegments.spread(out, parents, tile);
    }
  }

  @Override
  public void indexes(long out, Tile tile) {
    IntSegments.indexes(out, tile);
  }

  @Override
  public void compress(Lane lane, long out, long values, long keep, int count) {
    if (!VectorShapes.CAN_COMPRESS) {
      super.compress(lane, out, values, keep, count);
    } else if (sameWidthInteger(lane) == Lane.I32) {
      IntSegments.compress(out, values, keep, count);
    } else {
      LongSegments.compress(out, values, keep, count);
    }
  }

  /// What only moves bits needs no loop of its own for floats.
  private static Lane sameWidthInteger(Lane lane) {
    return lane.storage().bits() == Long.SIZE ? Lane.I64 : Lane.I32;
  }
}
