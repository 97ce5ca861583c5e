package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.complex.ListVector;

/// A headline workload as one would fuse it by hand: each row is read once, for all the outputs. It
/// does less than an engine must. It checks no null and no overflow, reads arrays on the heap, and
/// writes every batch over the last one's outputs.
final class HandLoops {
  @SuppressWarnings("ArrayRecordComponent") // Inputs are never compared.
  private record Input(long[] ids, int[] keys, int[] offsets, int[] a) {}

  private final Workload workload;
  private final List<Input> inputs;

  /// By the number of the output. Each has one of the three, and a boolean is an `int`.
  private final int[][] ints;

  private final long[][] longs;
  private final double[][] doubles;

  /// How many values each output has so far, and where each row of a filter ends.
  private final int[] counts;

  private final int[][] ends;

  HandLoops(Workload workload, List<Batch> batches) {
    this.workload = workload;
    inputs = batches.stream().map(HandLoops::copy).toList();
    int most =
        inputs.stream()
            .mapToInt(input -> Math.max(input.a.length, input.ids.length) + 1)
            .max()
            .orElse(0);
    String types =
        switch (workload) {
          case MANY_UNARY_TRANSFORMS -> "IIIIIIIIIIIL";
          case HETEROGENEOUS_ELEMENTWISE -> "IDIIIIII";
          case AGGREGATE_HEAVY_MIX -> "LLIIIILDIII";
          case INDEXED_TRANSFORMS -> "IIIIIIIILI";
        };
    ints = types.chars().mapToObj(type -> new int[type == 'I' ? most : 0]).toArray(int[][]::new);
    longs = types.chars().mapToObj(type -> new long[type == 'L' ? most : 0]).toArray(long[][]::new);
    doubles =
        types.chars().mapToObj(type -> new double[type == 'D' ? most : 0]).toArray(double[][]::new);
    counts = new int[types.length()];
    ends =
        new int[types.length()]
            [inputs.stream().mapToInt(input -> input.ids.length).max().orElse(0)];
  }

  private static Input copy(Batch batch) {
    ListVector lists = (ListVector) batch.root().getVector("a");
    int rows = batch.root().getRowCount();
    return new Input(
        IntStream.range(0, rows)
            .mapToLong(((BigIntVector) batch.root().getVector("id"))::get)
            .toArray(),
        IntStream.range(0, rows).map(((IntVector) batch.root().getVector("k"))::get).toArray(),
        IntStream.rangeClosed(0, rows).map(lists::getElementStartIndex).toArray(),
        IntStream.range(0, lists.getInnerValueCount())
            .map(((IntVector) lists.getDataVector())::get)
            .toArray());
  }

  void run() {
    inputs.forEach(this::run);
  }

  List<Checksum> checksums() {
    List<Checksum> sums =
        new ArrayList<>(Collections.nCopies(counts.length, new Checksum(0, 0, 0)));
    for (Input input : inputs) {
      run(input);
      for (int i = 0; i < counts.length; i++) {
        Checksum sum = sums.get(i);
        sums.set(
            i,
            new Checksum(
                sum.count() + counts[i],
                sum.integers()
                    + Arrays.stream(ints[i]).limit(counts[i]).asLongStream().sum()
                    + Arrays.stream(longs[i]).limit(counts[i]).sum(),
                sum.doubles() + Arrays.stream(doubles[i]).limit(counts[i]).sum()));
      }
    }
    return sums;
  }

  private void run(Input input) {
    Arrays.fill(counts, 0);
    for (int row = 0; row < input.ids.length; row++) {
      int from = input.offsets[row];
      int to = input.offsets[row + 1];
      switch (workload) {
        case MANY_UNARY_TRANSFORMS -> unary(input.a, from, to, input.ids[row], input.keys[row]);
        case HETEROGENEOUS_ELEMENTWISE -> mixed(input.a, from, to, row, input.keys[row]);
        case AGGREGATE_HEAVY_MIX ->
            aggregates(input.a, from, to, row, input.ids[row], input.keys[row]);
        case INDEXED_TRANSFORMS -> indexed(input.a, from, to, input.ids[row], input.keys[row]);
      }
    }
  }

  private void unary(int[] a, int from, int to, long id, int k) {
    for (int j = from; j < to; j++) {
      int x = a[j];
      ints[0][j] = x + 1;
      ints[1][j] = x - 7;
      ints[2][j] = x * 3;
      ints[3][j] = x * x;
      ints[4][j] = -x;
      ints[5][j] = Math.abs(x);
      ints[6][j] = x % 10;
      ints[7][j] = x + k;
      ints[8][j] = x * k - 5;
      ints[9][j] = Math.max(x, 0);
      ints[10][j] = Math.max(Math.min(x, 500), -500);
      longs[11][j] = x * 1_000_000L + id;
    }
    Arrays.fill(counts, to);
  }

  private void indexed(int[] a, int from, int to, long id, int k) {
    for (int j = from; j < to; j++) {
      int x = a[j];
      int i = j - from;
      ints[0][j] = x + i;
      ints[1][j] = x - i;
      ints[2][j] = x * i;
      ints[3][j] = i * k + x;
      ints[4][j] = i % 2 == 0 ? x : -x;
      ints[5][j] = i < 48 ? x : 0;
      ints[6][j] = (x + i) % 16;
      ints[7][j] = Math.max(x, i);
      longs[8][j] = (long) x * i + id;
      ints[9][j] = x * (i + 1) - k;
    }
    Arrays.fill(counts, to);
  }

  private void mixed(int[] a, int from, int to, int row, int k) {
    int greater = counts[2];
    int even = counts[3];
    int most = Integer.MIN_VALUE;
    int least = Integer.MAX_VALUE;
    int equal = 0;
    for (int j = from; j < to; j++) {
      int x = a[j];
      ints[0][j] = x + k;
      doubles[1][j] = x * 0.5 + 1;
      ints[2][greater] = x;
      greater += (k - x) >>> 31;
      ints[3][even] = x;
      even += ~x & 1;
      most = Math.max(most, x);
      least = Math.min(least, x);
      equal |= x == k ? 1 : 0;
      ints[6][j] = x >>> 31;
    }
    ints[4][row] = most > 990 ? 1 : 0;
    ints[5][row] = equal;
    ints[7][row] = least > -995 ? 1 : 0;
    Arrays.fill(counts, row + 1);
    counts[0] = counts[1] = counts[6] = to;
    counts[2] = ends[2][row] = greater;
    counts[3] = ends[3][row] = even;
  }

  private void aggregates(int[] a, int from, int to, int row, long id, int k) {
    long sum = 0;
    long squares = 0;
    long distance = id;
    int thirds = 0;
    int most = -1_000_000;
    int least = 1_000_000;
    double tenths = 0;
    int positive = counts[9];
    for (int j = from; j < to; j++) {
      int x = a[j];
      sum += x;
      squares += (long) x * x;
      thirds += x % 3 == 0 ? 1 : 0;
      most = Math.max(most, x);
      least = Math.min(least, x);
      distance += Math.abs(x - k);
      tenths += x * 0.1;
      ints[8][j] = x + 1;
      ints[9][positive] = x;
      positive += -x >>> 31;
    }
    longs[0][row] = sum;
    longs[1][row] = squares;
    ints[2][row] = positive - counts[9];
    ints[3][row] = thirds;
    ints[4][row] = most;
    ints[5][row] = least;
    longs[6][row] = distance;
    doubles[7][row] = tenths / (to - from);
    ints[10][row] = least < -990 ? 1 : 0;
    Arrays.fill(counts, row + 1);
    counts[8] = to;
    counts[9] = ends[9][row] = positive;
  }
}
