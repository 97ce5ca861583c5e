package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Source.Part;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Every sink and scan, on rows that overlap and that end before, on and after a work-group's edge.
class SinksTest {
  private final Programs programs = new Programs();
  private final Builder ir = programs.ir;
  private final Value length = programs.column(Part.LENGTHS, Storage.I32);
  private final Value start = programs.column(Part.STARTS, Storage.I32);
  private final Domain elements = ir.domain(ir.rows(), length, 0);
  private final Value x = programs.read(elements, Part.VALUES, Storage.I32, start);
  private final Value negative = ir.lt(x, ir.i32(0));

  /// For each result, what one row adds to it.
  private final List<Function<long[], LongStream>> expected = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {32, 256, 1024})
  void agreeWithPlainLoops(int groupSize) {
    Device device = Devices.best();
    addReductions();
    addOrderedSinks();
    addStores();
    Program program = programs.program();
    Random random = new Random(groupSize);
    try (Executable executable =
        Devices.with(KernelDevice.GROUP_SIZE_PROPERTY, groupSize, () -> device.compile(program))) {
      check(executable, program, random, 1);
      check(executable, program, random, 0, 0, 0);
      check(executable, program, random, 0, 31, 1, 0, 32, 33, 0, 159, 256, 1023, 0, 1025, 0);
      check(executable, program, random, random.longs(2500, 0, 4).toArray());
      // In the smallest groups, a scan has more tiles than a group has work-items.
      check(executable, program, random, 2, 140_000, 0);
      check(executable, program, random, 5, 3);
    }
  }

  @Test
  void runFromManyThreads() throws InterruptedException, ExecutionException {
    Device device = Devices.best();
    addStores();
    Program program = programs.program();
    try (Executable executable = device.compile(program);
        ExecutorService threads = Executors.newFixedThreadPool(8)) {
      List<Callable<Object>> runs = new ArrayList<>();
      for (int seed = 0; seed < 40; seed++) {
        Random random = new Random(seed);
        long[] lengths = random.longs(200, 0, 40).toArray();
        runs.add(Executors.callable(() -> check(executable, program, random, lengths)));
      }
      for (Future<Object> run : threads.invokeAll(runs)) {
        run.get();
      }
    }
  }

  @Test
  void aBatchBeyondTheMemoryIsRefused() {
    Device device = Devices.best();
    addStores();
    Program program = programs.program();
    List<long[]> data = List.of(new long[] {50_000}, new long[] {0}, new long[50_000]);
    try (Executable executable = device.compile(program);
        LongBatch batch = new LongBatch(program, 1, data)) {
      assertFalse(Devices.with(KernelDevice.MEMORY_PROPERTY, 300_000, () -> executable.run(batch)));
      assertTrue(executable.run(batch));
    }
  }

  @Test
  void moreElementsThanAnIntCountsAreRefused() {
    Device device = Devices.best();
    Domain longer = ir.domain(ir.rows(), ir.add(length, ir.i32(1 << 30)), 0);
    programs.store(ir.rows(), ir.reduce(longer, Reduction.XOR, ir.index(longer)));
    Program program = programs.program();
    try (Executable executable = device.compile(program);
        LongBatch batch =
            new LongBatch(program, 4, List.of(new long[4], new long[4], new long[0]))) {
      assertFalse(executable.run(batch));
    }
  }

  private void addReductions() {
    Value wide = ir.mul(ir.convert(x, Lane.I64), ir.i64(0x1_0000_0001L));
    for (Value operand : List.of(x, wide)) {
      long scale = operand.equals(x) ? 1 : 0x1_0000_0001L;
      reduce(Reduction.SUM, operand, scale, Long::sum);
      reduce(Reduction.PRODUCT, operand, scale, (a, b) -> a * b);
      reduce(Reduction.MIN, operand, scale, Math::min);
      reduce(Reduction.MAX, operand, scale, Math::max);
      reduce(Reduction.AND, operand, scale, (a, b) -> a & b);
      reduce(Reduction.OR, operand, scale, (a, b) -> a | b);
      reduce(Reduction.XOR, operand, scale, (a, b) -> a ^ b);
    }
    // More than fit the bits of one slot.
    for (int i = 0; i < 70; i++) {
      long limit = 30_000_000L * i;
      perRow(
          ir.reduce(elements, Reduction.ANY, ir.lt(ir.i32((int) limit), x)),
          row -> Arrays.stream(row).anyMatch(v -> v > limit) ? 1 : 0);
    }
    perRow(
        ir.reduce(elements, Reduction.COUNT, negative),
        row -> Arrays.stream(row).filter(v -> v < 0).count());
    perRow(
        ir.reduce(elements, Reduction.COUNT, ir.lt(ir.i32(9), x)),
        row -> Arrays.stream(row).filter(v -> v > 9).count());
    perRow(
        ir.reduce(elements, Reduction.FIRST, negative),
        row -> indexes(row).filter(i -> row[i] < 0).findFirst().orElse(Reduction.NONE));
  }

  private void reduce(Reduction reduction, Value operand, long scale, LongBinaryOperator op) {
    perRow(
        ir.reduce(elements, reduction, operand),
        row -> {
          long result =
              Arrays.stream(row).map(v -> v * scale).reduce(reduction.identity(operand.lane()), op);
          return scale == 1 ? (int) result : result;
        });
  }

  private void addOrderedSinks() {
    perRow(
        ir.firstOverflow(elements, ir.i32(-7), x, Storage.I32),
        row -> firstOverflow(row, Integer.MAX_VALUE));
    // The same sums, scaled to the edge of a long.
    Value scaled = ir.apply(Op.SHL, ir.convert(x, Lane.I64), ir.i64(32));
    perRow(
        ir.firstOverflow(elements, ir.i64(-7L << 32), scaled, Storage.I64),
        row -> firstOverflow(row, Integer.MAX_VALUE));
    Value rank = ir.scan(elements, negative);
    List<Value> swapped =
        ir.fold(
            elements,
            List.of(ir.i32(1), length),
            s -> List.of(s.get(1), ir.add(ir.mul(s.get(0), ir.i32(31)), ir.add(x, rank))));
    perRow(
        swapped.getLast(),
        row -> {
          int[] s = {1, row.length};
          int negatives = 0;
          for (long v : row) {
            s = new int[] {s[1], s[0] * 31 + (int) v + negatives};
            negatives += v < 0 ? 1 : 0;
          }
          return s[1];
        });
  }

  private static long firstOverflow(long[] row, long limit) {
    long sum = -7;
    for (int i = 0; i < row.length; i++) {
      sum += row[i];
      if (sum > limit || sum < -limit - 1) {
        return i;
      }
    }
    return Reduction.NONE;
  }

  private void addStores() {
    Value small = ir.lt(x, ir.i32(50));
    programs.store(elements, negative);
    expected.add(row -> Arrays.stream(row).map(v -> v < 0 ? 1 : 0));
    programs.store(elements, small, x);
    expected.add(row -> Arrays.stream(row).filter(v -> v < 50));
    programs.store(elements, small, negative);
    expected.add(row -> Arrays.stream(row).filter(v -> v < 50).map(v -> v < 0 ? 1 : 0));

    // A scan of a scan.
    programs.store(elements, ir.scan(elements, ir.add(x, ir.scan(elements, negative))));
    expected.add(
        row -> {
          long[] sums = new long[row.length];
          for (int i = 1, negatives = 0; i < row.length; i++) {
            sums[i] = (int) (sums[i - 1] + row[i - 1] + negatives);
            negatives += row[i - 1] < 0 ? 1 : 0;
          }
          return Arrays.stream(sums);
        });

    Domain inner = ir.domain(elements, ir.and(x, ir.i32(7)), 0);
    Value j = ir.index(inner);
    programs.store(inner, ir.not(ir.eq(j, ir.i32(1))), ir.add(x, j));
    expected.add(
        row ->
            Arrays.stream(row)
                .flatMap(
                    v -> LongStream.range(0, v & 7).filter(k -> k != 1).map(k -> (int) (v + k))));
  }

  private void perRow(Value result, ToLongFunction<long[]> definition) {
    programs.store(ir.rows(), result);
    expected.add(row -> LongStream.of(definition.applyAsLong(row)));
  }

  private static IntStream indexes(long[] row) {
    return IntStream.range(0, row.length);
  }

  private void check(Executable executable, Program program, Random random, long... lengths) {
    int size = (int) Arrays.stream(lengths).max().orElseThrow() + 100;
    long[] values =
        LongStream.generate(
                () -> random.nextInt(8) == 0 ? random.nextInt() | 1 : random.nextInt(-99, 99) | 1)
            .limit(size)
            .toArray();
    long[] starts = Arrays.stream(lengths).map(n -> random.nextLong(size - n + 1)).toArray();
    List<long[]> rows =
        indexes(lengths)
            .mapToObj(
                i -> Arrays.copyOfRange(values, (int) starts[i], (int) (starts[i] + lengths[i])))
            .toList();
    try (LongBatch batch =
        new LongBatch(program, lengths.length, List.of(lengths, starts, values))) {
      assertTrue(executable.run(batch));
      for (int i = 0; i < expected.size(); i++) {
        assertArrayEquals(
            rows.stream().flatMapToLong(expected.get(i)).toArray(),
            batch.values(i),
            "result " + i + " of " + lengths.length + " rows");
      }
    }
  }
}
