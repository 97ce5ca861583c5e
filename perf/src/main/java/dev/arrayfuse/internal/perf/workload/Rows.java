package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Schema;

/// The headline workloads' input. All but `SHORT` have the same mean length.
public enum Rows implements TableSource {
  DENSE,
  /// From one element to about twice the mean, and 5% of the rows null.
  RAGGED,
  /// 1% of the rows hold 90% of the elements.
  SKEWED,
  /// Four elements.
  SHORT;

  public static final int LENGTH = 96;
  public static final int BATCH_ROWS = 4096;

  public static final Schema SCHEMA =
      ArrowTypes.schema(Ddl.schema("id BIGINT, k INT, a ARRAY<INT>"));

  @Override
  public InputTable load(Scale scale, BufferAllocator allocator) {
    return InputTable.generate(
        SCHEMA,
        scale.rows(),
        scale,
        (batch, first, rows) -> fill(batch, first, rows, scale.length()),
        allocator);
  }

  /// Ragged rows, of which 5% are empty, and 5% of whose elements are null.
  public static InputTable withNullElements(Scale scale, BufferAllocator allocator) {
    InputTable table = RAGGED.load(scale, allocator);
    SplittableRandom random = new SplittableRandom(1);
    for (Batch batch : table.batches()) {
      ListVector lists = (ListVector) batch.root().getVector("a");
      Bits.fill(lists.getValidityBufferAddress(), 0, lists.getValueCount(), true);
      IntStream.range(0, lists.getInnerValueCount())
          .filter(_ -> random.nextInt(20) == 0)
          .forEach(lists.getDataVector()::setNull);
    }
    return table;
  }

  /// The rows whose ids start at `first`, with the usual mean length.
  public VectorSchemaRoot batch(long first, int rows, BufferAllocator allocator) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(SCHEMA, allocator);
    fill(batch, first, rows, LENGTH);
    return batch;
  }

  /// Negative for a null row.
  private long length(long id, long mean) {
    return switch (this) {
      case DENSE -> mean;
      case RAGGED -> mix(id) % 20 == 0 ? -1 : 1 + mix(id + 7) % (mean * 40 / 19 - 1);
      case SKEWED -> mix(id) % 100 == 0 ? 90 * mean : (mean + mix(id + 7) % 10) / 10;
      case SHORT -> 4;
    };
  }

  private void fill(VectorSchemaRoot batch, long first, int rows, int mean) {
    BigIntVector ids = (BigIntVector) batch.getVector("id");
    IntVector keys = (IntVector) batch.getVector("k");
    ListVector lists = (ListVector) batch.getVector("a");
    IntVector elements = (IntVector) lists.getDataVector();
    long total = 0;
    for (int row = 0; row < rows; row++) {
      total += Math.max(0, length(first + row, mean));
    }
    if (total > Integer.MAX_VALUE) {
      throw new ArrayFuseException(
          "BATCH_TOO_LARGE",
          "A batch would hold " + total + " elements. Lower --length or --batch-rows.",
          null);
    }
    lists.setInitialTotalCapacity(rows, (int) total);
    batch.allocateNew();
    for (int row = 0; row < rows; row++) {
      long id = first + row;
      ids.setSafe(row, id);
      keys.setSafe(row, (int) (id * 37 % 201) - 100);
      int count = (int) length(id, mean);
      if (count >= 0) {
        int start = lists.startNewValue(row);
        for (int j = 0; j < count; j++) {
          elements.setSafe(start + j, (int) (mix(id * mean + j) % 2001) - 1000);
        }
        lists.endValue(row, count);
      }
    }
    batch.setRowCount(rows);
  }

  private static long mix(long n) {
    long h = (n * 2654435761L) & 0xFFFF_FFFFL;
    return ((h ^ (h >> 15)) * 40503) >> 8;
  }
}
