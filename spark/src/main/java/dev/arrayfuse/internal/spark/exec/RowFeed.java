package dev.arrayfuse.internal.spark.exec;

import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/// From a child that gives rows.
final class RowFeed extends Feed<InternalRow> {
  RowFeed(Iterator<InternalRow> rows) {
    super(rows);
  }

  @Override
  void append(RowBuffer morsel) {
    while (morsel.room() > 0) {
      InternalRow row = poll();
      if (row == null) {
        return;
      }
      morsel.append(row);
    }
  }
}
