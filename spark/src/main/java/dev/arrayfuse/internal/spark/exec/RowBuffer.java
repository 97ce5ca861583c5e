package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.spark.edge.BatchBuilder;
import dev.arrayfuse.internal.spark.edge.CarriedRows;
import dev.arrayfuse.internal.spark.edge.ReadFields;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/// A copy of the child's next rows. Its size follows what the rows before needed, so that its
/// inputs and outputs stay in a core's cache, or fill a device.
final class RowBuffer implements AutoCloseable {
  private static final long CACHE_BYTES = 1 << 20;

  /// From here it at most doubles, so that under a `LIMIT` it reads at most twice what Spark would.
  private static final int FIRST_ROWS = 8;

  private static final UnsafeRow NO_FIELDS = new UnsafeRow(0);

  private final BatchBuilder inputs;
  private final CarriedRows carried;
  private final @Nullable UnsafeProjection toCarried;
  private int rows;
  private int rowLimit = FIRST_ROWS;
  private long byteLimit = CACHE_BYTES;

  RowBuffer(NodeSpec spec, BufferAllocator allocator) {
    inputs = new BatchBuilder(spec.shapes(spec.work().inputs()), spec.inputOrdinals(), allocator);
    inputs.copyOnly(ReadFields.of(spec.work().outputs(), spec.work().conditions()));
    carried = new CarriedRows(spec.carried().size(), allocator);
    toCarried =
        spec.carried().isEmpty()
            ? null
            : UnsafeProjection.create(
                Catalyst.seq(spec.carriedOutputs()), Catalyst.seq(spec.source()));
  }

  /// How many more rows it wants.
  int room() {
    return bytes() >= byteLimit ? 0 : rowLimit - rows;
  }

  void append(InternalRow row) {
    inputs.append(row);
    if (toCarried != null) {
      carried.append(toCarried.apply(row));
    }
    rows++;
  }

  void append(ColumnarBatch batch, int from, int count) {
    inputs.append(batch, from, count);
    if (toCarried != null) {
      for (int row = from; row < from + count; row++) {
        carried.append(toCarried.apply(batch.getRow(row)));
      }
    }
    rows += count;
  }

  int rows() {
    return rows;
  }

  private long bytes() {
    return inputs.bytes() + carried.bytes();
  }

  List<Column> inputs() {
    return inputs.columns();
  }

  UnsafeRow carried(int row) {
    return toCarried == null ? NO_FIELDS : carried.row(row);
  }

  /// Sets the next morsel's size.
  ///
  /// @param resultBytes what the results for that many of these rows took
  /// @param deviceBytes the size that a device wants, or 0
  void adapt(int resultRows, long resultBytes, long deviceBytes) {
    long goal = deviceBytes > 0 ? deviceBytes : CACHE_BYTES;
    double inputPerRow = bytes() / (double) rows;
    double fitting = goal / (1 + inputPerRow + resultBytes / (double) resultRows);
    rowLimit = (int) Math.clamp(fitting, 1, 2.0 * resultRows);
    // Only rows that are much longer than these should meet it.
    byteLimit = Math.max(goal / 16, (long) (2 * fitting * inputPerRow));
  }

  void clear() {
    inputs.clear();
    carried.clear();
    rows = 0;
  }

  @Override
  public void close() {
    inputs.close();
    carried.close();
  }
}
