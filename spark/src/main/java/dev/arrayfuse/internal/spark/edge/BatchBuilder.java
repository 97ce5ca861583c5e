package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/// Collects some fields of Spark's rows or batches as Arrow columns.
public final class BatchBuilder implements AutoCloseable {
  private final ColumnBuilder[] builders;
  private final int[] ordinals;

  /// @param ordinals for each shape, its position in Spark's rows
  public BatchBuilder(List<Shape> shapes, int[] ordinals, BufferAllocator allocator) {
    this.builders =
        shapes.stream()
            .map(shape -> ColumnBuilder.of(shape, allocator))
            .toArray(ColumnBuilder[]::new);
    this.ordinals = ordinals;
  }

  /// From now on, the other fields of structs become nulls.
  public void copyOnly(ReadFields read) {
    Arrays.stream(builders).forEach(builder -> builder.copyOnly(read));
  }

  public void append(InternalRow row) {
    for (int i = 0; i < builders.length; i++) {
      builders[i].append(row, ordinals[i]);
    }
  }

  public void append(ColumnarBatch batch, int from, int rows) {
    for (int i = 0; i < builders.length; i++) {
      builders[i].appendRange(batch.column(ordinals[i]), from, rows);
    }
  }

  public long bytes() {
    long bytes = 0;
    for (ColumnBuilder builder : builders) {
      bytes += builder.bytes();
    }
    return bytes;
  }

  /// The rows so far. They are good until the next change.
  public List<Column> columns() {
    return Arrays.stream(builders).map(ColumnBuilder::column).toList();
  }

  public void clear() {
    Arrays.stream(builders).forEach(ColumnBuilder::clear);
  }

  @Override
  public void close() {
    Arrays.stream(builders).forEach(ColumnBuilder::close);
  }
}
