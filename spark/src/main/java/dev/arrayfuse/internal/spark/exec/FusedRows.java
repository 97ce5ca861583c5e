package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.internal.spark.exec.TaskEvaluator.Piece;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/// For a parent that wants rows.
final class FusedRows extends TaskIterator<InternalRow> {
  private final TaskEvaluator evaluator;
  private final PieceReader reader;
  private final SQLMetric outputRows;

  FusedRows(TaskEvaluator evaluator) {
    this.evaluator = evaluator;
    this.reader = new PieceReader(evaluator);
    this.outputRows = evaluator.metrics().outputRows();
  }

  @Override
  @Nullable InternalRow produce() {
    InternalRow row = reader.next();
    while (row == null) {
      Piece piece = evaluator.next();
      if (piece == null) {
        return null;
      }
      reader.open(piece);
      row = reader.next();
    }
    outputRows.add(1);
    return row;
  }

  @Override
  void free() {
    evaluator.close();
  }
}
