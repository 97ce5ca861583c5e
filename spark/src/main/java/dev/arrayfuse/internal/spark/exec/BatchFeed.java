package dev.arrayfuse.internal.spark.exec;

import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/// From a child that gives batches, which it still owns.
final class BatchFeed extends Feed<ColumnarBatch> {
  /// The morsel's bytes are looked at after this many rows.
  private static final int STEP = 256;

  private @Nullable ColumnarBatch batch;
  private int taken;

  BatchFeed(Iterator<ColumnarBatch> batches) {
    super(batches);
  }

  @Override
  void append(RowBuffer morsel) {
    for (int room = morsel.room(); room > 0; room = morsel.room()) {
      if (batch == null || taken == batch.numRows()) {
        batch = poll();
        taken = 0;
        if (batch == null) {
          return;
        }
      }
      int count = Math.min(Math.min(room, STEP), batch.numRows() - taken);
      if (count > 0) {
        morsel.append(batch, taken, count);
        taken += count;
      }
    }
  }
}
