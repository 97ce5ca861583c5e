package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Storage;

/// Every primitive on numbers, as a scalar loop. The SIMD subclass replaces those that it has a
/// form of.
public class Primitives {
  public String description() {
    return "scalar";
  }

  /// The width of a vector, or 0 without SIMD.
  public int vectorBits() {
    return 0;
  }

  /// Whether one instruction packs the chosen lanes of a vector.
  public boolean canCompress() {
    return false;
  }

  /// The loop for an operation.
  ///
  /// @param lane the last operand's, which is not `BOOL`
  /// @param uniform a bit for each operand that is passed as a value. At least one is not, nor is a
  ///   condition.
  public Elementwise elementwise(Op op, Lane lane, int uniform) {
    return ScalarLoops.of(op, lane, uniform);
  }

  /// `DIV` or `REM` of `I32`s within that range, by one divisor.
  public void divide(Op op, long out, long dividends, Range range, int divisor, int count) {
    elementwise(op, Lane.I32, 0b10).run(out, dividends, divisor, 0, count);
  }

  /// The loop for a reduction of integers.
  public Reducer reducer(Reduction reduction, Lane lane) {
    Op op = reduction.op();
    Storage storage = lane.storage();
    return (accumulators, values, tile) -> reduce(op, storage, accumulators, storage, values, tile);
  }

  /// Adds `I32`s within that range to `I64` accumulators.
  public void sumWidening(long accumulators, long values, Range range, Tile tile) {
    reduce(Op.ADD, Storage.I64, accumulators, Storage.I32, values, tile);
  }

  /// Finds the exact range of some integers.
  public void measure(Range range, Lane lane, long values, int count) {
    range.set(Long.MAX_VALUE, Long.MIN_VALUE);
    for (int i = 0; i < count; i++) {
      long value = Cells.get(lane.storage(), values, i);
      range.set(Math.min(range.min, value), Math.max(range.max, value));
    }
  }

  public void fill(Lane lane, long out, long bits, int count) {
    for (int i = 0; i < count; i++) {
      Cells.put(lane.storage(), out, i, bits);
    }
  }

  /// Gives each segment its parent's number.
  public void spread(Lane lane, long out, long parents, Tile tile) {
    Storage storage = lane.storage();
    for (int segment = 0; segment < tile.segments; segment++) {
      fill(
          lane,
          out + storage.bytes(tile.begin[segment]),
          Cells.get(storage, parents, tile.parent[segment]),
          tile.length(segment));
    }
  }

  /// Writes each position's index within its parent.
  public void indexes(long out, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      int index = tile.first[segment];
      for (long i = tile.begin[segment]; i < tile.begin[segment + 1]; i++) {
        Native.putInt(out + i * Integer.BYTES, index++);
      }
    }
  }

  /// Packs the numbers that `keep` selects.
  public void compress(Lane lane, long out, long values, long keep, int count) {
    Storage storage = lane.storage();
    long size = 0;
    for (int i = 0; i < count; i++) {
      Cells.put(storage, out, size, Cells.get(storage, values, i));
      size += Masks.word(keep, i) >>> i & 1;
    }
  }

  private static void reduce(
      Op op, Storage total, long accumulators, Storage each, long values, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      long accumulator = Cells.get(total, accumulators, tile.parent[segment]);
      for (int i = tile.begin[segment]; i < tile.begin[segment + 1]; i++) {
        long value = Cells.get(each, values, i);
        accumulator =
            switch (op) {
              case ADD -> accumulator + value;
              case MUL -> accumulator * value;
              default -> ScalarOps.apply(op, Lane.I64, accumulator, value, 0);
            };
      }
      Cells.put(total, accumulators, tile.parent[segment], accumulator);
    }
  }
}
