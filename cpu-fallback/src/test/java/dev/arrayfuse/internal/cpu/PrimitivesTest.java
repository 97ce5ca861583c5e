package dev.arrayfuse.internal.cpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.simd.SimdPrimitives;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.lang.foreign.Arena;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/// Each primitive and its scalar twin against the IR's own definition.
class PrimitivesTest {
  static final List<Named<Primitives>> TWINS =
      List.of(Named.of("SIMD", SimdPrimitives.create()), Named.of("scalar", new Primitives()));

  private static final List<Lane> NUMBERS = List.of(Lane.I32, Lane.I64, Lane.F32, Lane.F64);
  private static final int[] COUNTS = {
    1, 3, 4, 7, 8, 9, 15, 16, 17, 63, 64, 65, Tile.CAPACITY - 1, Tile.CAPACITY
  };
  private static final double[] SPECIAL_FLOATS = {
    0.0,
    -0.0,
    1,
    -1,
    2.5,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    0x1p31,
    0x1p63,
    -0x1p63
  };

  private final Arena arena = Arena.ofConfined();
  private final Random random = new Random(7);
  private final long out = buffer();

  @AfterEach
  void close() {
    arena.close();
  }

  @Test
  void theEngineUsesSimdWhereTheJvmHasIt() {
    assertInstanceOf(SimdPrimitives.class, PrimitivesProvider.BEST);
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void everyOperationMeansWhatTheIrSays(Primitives primitives) {
    for (Op op : Op.values()) {
      for (Lane lane : NUMBERS) {
        int patterns = (1 << Signatures.arity(op)) - 1;
        for (int uniform = 0;
            uniform < patterns && Signatures.accepts(op, lane);
            uniform += op == Op.SELECT ? 2 : 1) {
          checkOperation(primitives, op, lane, uniform);
        }
      }
    }
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void divisionByOneDivisorIsExact(Primitives primitives) {
    IntStream nearPowers =
        IntStream.range(0, 32)
            .flatMap(log -> IntStream.of((1 << log) - 1, 1 << log, (1 << log) + 1));
    int[] magnitudes =
        IntStream.concat(nearPowers, IntStream.of(7, 10, 641, 1000, 30000, 1_000_000_007))
            .toArray();
    long small =
        fill(
            Lane.I32,
            () ->
                random.nextInt(8) == 0
                    ? (random.nextBoolean() ? 32768 : -32768)
                    : random.nextInt(-32768, 32769));
    Range range = new Range();
    for (long dividends : new long[] {small, fill(Lane.I32)}) {
      primitives.measure(range, Lane.I32, dividends, Tile.CAPACITY);
      for (int divisor : IntStream.of(magnitudes).flatMap(d -> IntStream.of(d, -d)).toArray()) {
        for (Op op : List.of(Op.DIV, Op.REM)) {
          primitives.divide(op, out, dividends, range, divisor, Tile.CAPACITY);
          for (int i = 0; i < Tile.CAPACITY; i++) {
            long x = get(Lane.I32, dividends, i);
            assertEquals(
                ScalarOps.apply(op, Lane.I32, x, divisor, 0),
                get(Lane.I32, out, i),
                () -> x + " " + op + " " + divisor);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void reductionsStopAtTheEndsOfTheirSegments(Primitives primitives) {
    Map<Reduction, Op> ops =
        Map.of(
            Reduction.SUM,
            Op.ADD,
            Reduction.PRODUCT,
            Op.MUL,
            Reduction.MIN,
            Op.MIN,
            Reduction.MAX,
            Op.MAX,
            Reduction.AND,
            Op.AND,
            Reduction.OR,
            Op.OR,
            Reduction.XOR,
            Op.XOR);
    for (int longest : COUNTS) {
      Tile tile = ragged(longest);
      for (Lane lane : List.of(Lane.I32, Lane.I64)) {
        long values = fill(lane);
        ops.forEach(
            (reduction, op) -> {
              primitives.fill(lane, out, 5, Tile.CAPACITY);
              primitives.reducer(reduction, lane).run(out, values, tile);
              checkTotals(op, lane, lane, values, tile);
            });
      }
      for (long values :
          new long[] {
            fill(Lane.I32),
            fill(Lane.I32, () -> -Integer.MAX_VALUE / Tile.CAPACITY),
            fill(Lane.I32, () -> Integer.MAX_VALUE)
          }) {
        Range range = new Range();
        primitives.measure(range, Lane.I32, values, tile.size);
        primitives.fill(Lane.I64, out, 5, Tile.CAPACITY);
        primitives.sumWidening(out, values, range, tile);
        checkTotals(Op.ADD, Lane.I64, Lane.I32, values, tile);
      }
    }
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void aRangeIgnoresWhatLiesPastTheEnd(Primitives primitives) {
    for (Lane lane : List.of(Lane.I32, Lane.I64)) {
      for (int count : COUNTS) {
        long values = fill(lane);
        IntStream.range(0, count).forEach(i -> Cells.put(lane.storage(), values, i, 100 + i));
        Range range = new Range();
        primitives.measure(range, lane, values, count);
        assertEquals(List.of(100L, 99L + count), List.of(range.min, range.max));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void segmentsGetTheirParentsValueAndTheirIndexes(Primitives primitives) {
    long indexes = buffer();
    for (int longest : COUNTS) {
      Tile tile = ragged(longest);
      primitives.indexes(indexes, tile);
      for (Lane lane : EnumSet.range(Lane.BOOL, Lane.F64)) {
        long parents = fill(lane);
        if (lane == Lane.BOOL) {
          Masks.spread(out, parents, tile);
        } else {
          primitives.spread(lane, out, parents, tile);
        }
        for (int segment = 0; segment < tile.segments; segment++) {
          for (int i = 0; i < tile.length(segment); i++) {
            assertEquals(
                get(lane, parents, tile.parent[segment]), get(lane, out, tile.begin[segment] + i));
            assertEquals(tile.first[segment] + i, get(Lane.I32, indexes, tile.begin[segment] + i));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @FieldSource("TWINS")
  void compressionKeepsWhatIsSelectedInOrder(Primitives primitives) {
    for (Lane lane : EnumSet.range(Lane.BOOL, Lane.F64)) {
      for (int count : COUNTS) {
        long values = fill(lane);
        long keep = fill(Lane.BOOL, () -> random.nextInt(count % 2 == 0 ? 50 : 2));
        if (lane == Lane.BOOL) {
          Masks.compress(out, values, keep, count);
        } else {
          primitives.compress(lane, out, values, keep, count);
        }
        int[] kept = IntStream.range(0, count).filter(i -> get(Lane.BOOL, keep, i) != 0).toArray();
        assertEquals(kept.length, Masks.count(keep, 0, count));
        for (int i = 0; i < kept.length; i++) {
          assertEquals(get(lane, values, kept[i]), get(lane, out, i));
        }
      }
    }
  }

  private void checkOperation(Primitives primitives, Op op, Lane lane, int uniform) {
    Lane[] lanes = {op == Op.SELECT ? Lane.BOOL : lane, lane, lane};
    long[] buffers = {fill(lanes[0]), fill(lane), fill(lane)};
    Lane result = Signatures.result(op, lane);
    for (int count : COUNTS) {
      long[] operands =
          IntStream.range(0, 3)
              .mapToLong(n -> (uniform >> n & 1) != 0 ? next(lane) : buffers[n])
              .toArray();
      primitives
          .elementwise(op, lane, uniform)
          .run(out, operands[0], operands[1], operands[2], count);
      for (int i = 0; i < count; i++) {
        long[] x = new long[3];
        for (int n = 0; n < 3; n++) {
          x[n] = (uniform >> n & 1) != 0 ? operands[n] : get(lanes[n], buffers[n], i);
        }
        assertEquals(
            canonical(result, ScalarOps.apply(op, lane, x[0], x[1], x[2])),
            canonical(result, get(result, out, i)),
            () -> "%s %s, uniform %d, of %x and %x".formatted(op, lane, uniform, x[0], x[1]));
      }
    }
  }

  private void checkTotals(Op op, Lane total, Lane each, long values, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      long expected =
          IntStream.range(tile.begin[segment], tile.begin[segment + 1])
              .mapToLong(i -> get(each, values, i))
              .reduce(5, (a, b) -> ScalarOps.apply(op, total, a, b, 0));
      assertEquals(expected, get(total, out, tile.parent[segment]), op + " " + each);
    }
  }

  private Tile ragged(int longest) {
    Tile tile = new Tile(Tile.CAPACITY);
    while (tile.size < Tile.CAPACITY) {
      tile.add(
          tile.segments,
          random.nextInt(100),
          Math.min(
              Tile.CAPACITY - tile.size,
              random.nextBoolean() ? longest : 1 + random.nextInt(longest)));
    }
    return tile;
  }

  private long next(Lane lane) {
    if (lane.isFloat()) {
      double special = SPECIAL_FLOATS[random.nextInt(SPECIAL_FLOATS.length)];
      return ScalarOps.toBits(
          lane,
          random.nextBoolean()
              ? special
              : Math.scalb(random.nextGaussian(), random.nextInt(-40, 70)));
    }
    long[] choices = {
      lane.storage().min(),
      lane.storage().max(),
      random.nextInt(-2, 3),
      random.nextLong() >> (64 - 1 - random.nextInt(lane.storage().bits()))
    };
    return choices[random.nextInt(choices.length)];
  }

  private long fill(Lane lane) {
    return fill(lane, () -> next(lane));
  }

  private long fill(Lane lane, LongSupplier values) {
    long buffer = buffer();
    for (int i = 0; i < Tile.CAPACITY + OutputBuffer.SLACK; i++) {
      Cells.put(lane.storage(), buffer, i, values.getAsLong());
    }
    return buffer;
  }

  private long buffer() {
    return arena.allocate((Tile.CAPACITY + OutputBuffer.SLACK) * (long) Long.BYTES, 64).address();
  }

  private static long get(Lane lane, long address, int index) {
    return Cells.get(lane.storage(), address, index);
  }

  private static long canonical(Lane lane, long bits) {
    return lane.isFloat() && Double.isNaN(ScalarOps.toDouble(lane, bits))
        ? ScalarOps.toBits(lane, Double.NaN)
        : bits;
  }
}
