package dev.arrayfuse.it.gpu;

import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Workload;
import dev.arrayfuse.it.conformance.Batches;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;

/// Select lists over `id BIGINT, k INT, a ARRAY<INT>`, and data for them.
public final class Samples {
  /// One of each shape that the generator treats in a way of its own.
  static final List<String> EVERY_SHAPE =
      List.of(
          "transform(a, x -> x * 0.3D + k)",
          "transform(a, x -> float(x) * 0.3F + 0.7F)",
          "transform(filter(a, x -> x > k), (x, i) -> x % 7 = i)",
          "filter(filter(a, (x, i) -> i % 3 != 1), (x, i) -> x + i < 500)",
          "aggregate(a, 2147480000, (s, x) -> s + coalesce(x, 0) % 2 * (k % 2))",
          "aggregate(filter(a, x -> x > 0), 0D, (s, x) -> s * 0.5D + ln(x))",
          "transform(a, x -> x - aggregate(a, 0L, (s, y) -> s + nvl(y, 0)))",
          "transform(filter(a, x -> x > 900), x -> filter(a, y -> y > x))",
          "transform(a, x -> try_element_at(filter(a, y -> y < 0), abs(x) % 3 + 1))",
          "aggregate(a, 0, (s, x) -> (s + size(filter(array(k, x, 5), y -> y > s))) % 9)",
          "exists(a, x -> x > array_max(transform(array(1, 2, 3), y -> y * 300)))",
          "filter(a, x -> x % 20 IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, -2, -3, -4, -5, -6, -7))",
          "forall(a, x -> x != k)");

  private Samples() {}

  /// The headline workloads, and [#EVERY_SHAPE].
  public static List<List<String>> selectLists() {
    return Stream.concat(
            Arrays.stream(Workload.values()).map(Workload::select), Stream.of(EVERY_SHAPE))
        .toList();
  }

  /// Rows of those lengths, with random elements from -1,000 to 1,000.
  static VectorSchemaRoot batch(int rows, IntUnaryOperator lengths, BufferAllocator allocator) {
    Random random = new Random(1);
    VectorSchemaRoot batch = VectorSchemaRoot.create(Rows.SCHEMA, allocator);
    ListVector lists = (ListVector) batch.getVector("a");
    IntVector elements = (IntVector) lists.getDataVector();
    for (int row = 0; row < rows; row++) {
      Batches.set(batch.getVector("id"), row, row);
      Batches.set(batch.getVector("k"), row, random.nextInt(-100, 101));
      int start = lists.startNewValue(row);
      int length = lengths.applyAsInt(row);
      for (int j = 0; j < length; j++) {
        elements.setSafe(start + j, random.nextInt(-1000, 1001));
      }
      lists.endValue(row, length);
    }
    batch.setRowCount(rows);
    return batch;
  }

  /// Rows of uneven lengths, with nulls at every level and values left under them.
  public static VectorSchemaRoot ragged(int rows, BufferAllocator allocator) {
    Random random = new Random(rows);
    VectorSchemaRoot batch =
        batch(rows, row -> row % 23 == 7 ? 300 : Math.max(0, random.nextInt(-5, 20)), allocator);
    ListVector lists = (ListVector) batch.getVector("a");
    for (int i = 0; i < lists.getDataVector().getValueCount(); i += random.nextInt(1, 60)) {
      lists.getDataVector().setNull(i);
    }
    for (int row = 3; row < rows; row += 11) {
      BitVectorHelper.unsetBit(lists.getValidityBuffer(), row);
      batch.getVector("k").setNull(row - 2);
    }
    return batch;
  }
}
