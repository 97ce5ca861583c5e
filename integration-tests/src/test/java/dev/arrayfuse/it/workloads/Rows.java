package dev.arrayfuse.it.workloads;

import java.util.List;
import java.util.function.LongToIntFunction;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// The workloads' input. All but `SHORT` have about 96 elements a row.
public enum Rows {
  DENSE(_ -> 96),
  /// From 1 to 201 elements, and 5% of the rows null.
  RAGGED(id -> mix(id) % 20 == 0 ? -1 : 1 + (int) (mix(id + 7) % 201)),
  /// 1% of the rows hold 90% of the elements.
  SKEWED(id -> mix(id) % 100 == 0 ? 8640 : mix(id + 7) % 10 < 7 ? 10 : 9),
  SHORT(_ -> 4);

  public static final Schema SCHEMA =
      new Schema(
          List.of(
              Field.nullable("id", MinorType.BIGINT.getType()),
              Field.nullable("k", MinorType.INT.getType()),
              new Field(
                  "a",
                  FieldType.nullable(MinorType.LIST.getType()),
                  List.of(Field.nullable("item", MinorType.INT.getType())))));

  /// Negative for a null row.
  @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
  private final LongToIntFunction length;

  Rows(LongToIntFunction length) {
    this.length = length;
  }

  /// The rows whose ids start at `first`.
  public VectorSchemaRoot batch(long first, int rows, BufferAllocator allocator) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(SCHEMA, allocator);
    BigIntVector ids = (BigIntVector) batch.getVector("id");
    IntVector keys = (IntVector) batch.getVector("k");
    ListVector lists = (ListVector) batch.getVector("a");
    IntVector elements = (IntVector) lists.getDataVector();
    int total = 0;
    for (int row = 0; row < rows; row++) {
      total += Math.max(0, length.applyAsInt(first + row));
    }
    lists.setInitialTotalCapacity(rows, total);
    batch.allocateNew();
    for (int row = 0; row < rows; row++) {
      long id = first + row;
      ids.setSafe(row, id);
      keys.setSafe(row, (int) (id * 37 % 201) - 100);
      int count = length.applyAsInt(id);
      if (count >= 0) {
        int start = lists.startNewValue(row);
        for (int j = 0; j < count; j++) {
          elements.setSafe(start + j, (int) (mix(id * 96 + j) % 2001) - 1000);
        }
        lists.endValue(row, count);
      }
    }
    batch.setRowCount(rows);
    return batch;
  }

  private static long mix(long n) {
    long h = (n * 2654435761L) & 0xFFFF_FFFFL;
    return ((h ^ (h >> 15)) * 40503) >> 8;
  }
}
