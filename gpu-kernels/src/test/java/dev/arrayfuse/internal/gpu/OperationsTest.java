package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Signatures;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Every operation, on every pair of many edge values, against its definition.
class OperationsTest {
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"REF", "TEXT"})
  void matchTheirDefinitions(Lane lane) {
    Device device = Devices.best();
    Programs programs = new Programs();
    Value a = programs.column(Source.Part.VALUES, lane.storage());
    Value b = programs.column(Source.Part.VALUES, lane.storage());
    Value c = programs.column(Source.Part.VALUES, Lane.BOOL.storage());
    Assumptions.assumeTrue(device.lacks(a).isEmpty());
    List<Op> ops = new ArrayList<>();
    for (Op op : Op.values()) {
      if (Signatures.accepts(op, lane)) {
        Value[] operands = op == Op.SELECT ? new Value[] {c, a, b} : new Value[] {a, b};
        Value value = programs.ir.apply(op, Arrays.copyOf(operands, Signatures.arity(op)));
        if (device.lacks(value).isEmpty()) {
          programs.store(programs.ir.rows(), value);
          ops.add(op);
        }
      }
    }
    long[] edges = edges(lane);
    int rows = edges.length * edges.length;
    long[] as = IntStream.range(0, rows).mapToLong(i -> edges[i / edges.length]).toArray();
    long[] bs = IntStream.range(0, rows).mapToLong(i -> edges[i % edges.length]).toArray();
    long[] cs = new Random(1).longs(rows, 0, 2).toArray();

    Program program = programs.program();
    try (Executable executable = device.compile(program);
        LongBatch batch = new LongBatch(program, rows, List.of(as, bs, cs))) {
      assertTrue(executable.run(batch));
      for (int i = 0; i < ops.size(); i++) {
        Op op = ops.get(i);
        Lane result = Signatures.result(op, lane);
        for (int row = 0; row < rows; row++) {
          long x = as[row];
          long y = bs[row];
          long expected =
              op == Op.SELECT
                  ? ScalarOps.apply(op, lane, cs[row], x, y)
                  : ScalarOps.apply(op, lane, x, y, 0);
          assertEquals(
              canonical(result, expected),
              canonical(result, batch.values(i)[row]),
              () -> "%s of %x and %x".formatted(op, x, y));
        }
      }
    }
  }

  @Test
  void divisionByAConstantIsExact() {
    Programs programs = new Programs();
    Value a = programs.column(Source.Part.VALUES, Lane.I32.storage());
    int[] divisors = {-1, 2, -8, 3, -7, 10, 32769, Integer.MAX_VALUE, Integer.MIN_VALUE};
    List<Op> ops = List.of(Op.DIV, Op.REM);
    for (int divisor : divisors) {
      ops.forEach(
          op ->
              programs.store(
                  programs.ir.rows(), programs.ir.apply(op, a, programs.ir.i32(divisor))));
    }
    long[] as = edges(Lane.I32);
    Program program = programs.program();
    try (Executable executable = Devices.best().compile(program);
        LongBatch batch = new LongBatch(program, as.length, List.of(as))) {
      assertTrue(executable.run(batch));
      for (int i = 0; i < 2 * divisors.length; i++) {
        Op op = ops.get(i % 2);
        int divisor = divisors[i / 2];
        assertArrayEquals(
            LongStream.of(as).map(x -> ScalarOps.apply(op, Lane.I32, x, divisor, 0)).toArray(),
            batch.values(i),
            op + " by " + divisor);
      }
    }
  }

  private static long canonical(Lane lane, long bits) {
    return lane.isFloat() ? Double.doubleToLongBits(ScalarOps.toDouble(lane, bits)) : bits;
  }

  private static long[] edges(Lane lane) {
    Random random = new Random(7);
    LongStream around =
        LongStream.of(0, 3, 31, 32, 63, 64, 46341, 1 << 24, 1L << 31, 1L << 32, 3037000500L)
            .flatMap(n -> LongStream.of(n - 1, n, n + 1, -n - 1, -n));
    LongStream hardToRound =
        LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, (1L << 60) + (1L << 36) + 1);
    LongStream integers = LongStream.concat(around, hardToRound);
    LongStream chosen =
        lane.isFloat()
            ? DoubleStream.concat(
                    integers.asDoubleStream(),
                    DoubleStream.of(
                            0,
                            0.1,
                            0.5,
                            2.5,
                            1e-40,
                            1e-310,
                            Float.MIN_VALUE,
                            Float.MIN_NORMAL,
                            Float.MAX_VALUE,
                            Double.MIN_VALUE,
                            Double.MIN_NORMAL,
                            Double.MAX_VALUE,
                            Double.POSITIVE_INFINITY,
                            Double.NaN)
                        .flatMap(x -> DoubleStream.of(x, -x)))
                .mapToLong(x -> ScalarOps.toBits(lane, x))
            : integers;
    return LongStream.concat(chosen, random.longs(100))
        .map(
            bits ->
                switch (lane) {
                  case BOOL -> bits & 1;
                  case I32, F32 -> (int) bits;
                  case I64, F64, REF, TEXT -> bits;
                })
        .distinct()
        .toArray();
  }
}
