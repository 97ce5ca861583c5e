package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Schema;

/// Rows that are a function of their ids, so that every size and machine gets the same ones.
///
/// @param columns in Spark's DDL, all but the first, which is `id BIGINT`
/// @param isEncoded whether its strings are indexes into dictionaries
record Generated(String columns, int rows, Filler filler, boolean isEncoded)
    implements TableSource {
  Generated(String columns, int rows, Filler filler) {
    this(columns, rows, filler, false);
  }

  interface Filler {
    /// Fills all but the id. `random` is seeded by that.
    void fill(VectorSchemaRoot batch, int row, SplittableRandom random);
  }

  @Override
  public InputTable load(Scale scale, BufferAllocator allocator) {
    Schema schema = ArrowTypes.schema(Ddl.schema("id BIGINT, " + columns));
    InputTable table =
        InputTable.generate(
            schema,
            rows,
            scale,
            (batch, first, count) -> {
              BigIntVector ids = (BigIntVector) batch.getVector("id");
              for (int row = 0; row < count; row++) {
                ids.setSafe(row, first + row);
                filler.fill(batch, row, new SplittableRandom(first + row));
              }
              batch.setRowCount(count);
            },
            allocator);
    return isEncoded ? table.encoded(allocator) : table;
  }

  /// The vector of a list column's elements.
  static FieldVector elements(VectorSchemaRoot batch, String column) {
    return ((ListVector) batch.getVector(column)).getDataVector();
  }

  /// Gives the row a list, and calls `element` with each of its positions in [#elements].
  static void list(
      VectorSchemaRoot batch, String column, int row, int length, IntConsumer element) {
    ListVector lists = (ListVector) batch.getVector(column);
    int start = lists.startNewValue(row);
    for (int i = 0; i < length; i++) {
      element.accept(start + i);
    }
    lists.endValue(row, length);
  }

  /// From 0 to `limit - 1`, with about Zipf's distribution: the first are by far the commonest.
  static int zipf(SplittableRandom random, int limit) {
    return (int) StrictMath.pow(limit + 1, random.nextDouble()) - 1;
  }
}
