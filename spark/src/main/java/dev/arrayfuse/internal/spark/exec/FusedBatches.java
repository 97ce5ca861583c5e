package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.runtime.MarkingProjector.Marked;
import dev.arrayfuse.internal.spark.edge.BatchBuilder;
import dev.arrayfuse.internal.spark.exec.TaskEvaluator.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/// For a columnar parent. As everywhere in Spark, a batch is good until the next is asked for.
final class FusedBatches extends TaskIterator<ColumnarBatch> {
  private final TaskEvaluator evaluator;
  private final BufferAllocator allocator;
  private final List<Shape> shapes;
  private final List<FieldVector> vectors = new ArrayList<>();
  private final PieceReader reader;

  FusedBatches(TaskEvaluator evaluator) {
    this.evaluator = evaluator;
    this.allocator = evaluator.results().allocator();
    this.shapes = evaluator.spec().shapes(evaluator.spec().outputs());
    this.reader = new PieceReader(evaluator);
  }

  @Override
  @Nullable ColumnarBatch produce() {
    closeVectors();
    for (Piece piece = evaluator.next(); piece != null; piece = evaluator.next()) {
      Marked marked = piece.marked();
      ColumnarBatch batch =
          marked != null && PieceReader.firstFailed(piece, piece.from()) == piece.to()
              ? ofColumns(marked, piece.to() - piece.from())
              : ofRows(piece);
      if (batch.numRows() > 0) {
        evaluator.metrics().outputRows().add(batch.numRows());
        return batch;
      }
      closeVectors();
    }
    return null;
  }

  private ColumnarBatch ofColumns(Marked marked, int rows) {
    if (marked.kept() == 0) {
      return load(marked.columns(), rows);
    }
    Selection kept = Selection.ofBits(marked.kept(), rows, 0, evaluator.results());
    Copier copier = new Copier(evaluator.results(), Copier.Sharing.MEMORY);
    return load(
        marked.columns().stream().map(column -> copier.select(column, kept)).toList(),
        kept.count());
  }

  /// A piece in which Spark has a part.
  private ColumnarBatch ofRows(Piece piece) {
    int[] ordinals = IntStream.range(0, shapes.size()).toArray();
    try (BatchBuilder builder = new BatchBuilder(shapes, ordinals, allocator)) {
      int rows = 0;
      reader.open(piece);
      for (InternalRow row = reader.next(); row != null; row = reader.next()) {
        builder.append(row);
        rows++;
      }
      return load(builder.columns(), rows);
    }
  }

  private ColumnarBatch load(List<Column> columns, int rows) {
    for (int i = 0; i < shapes.size(); i++) {
      vectors.add(shapes.get(i).field().createVector(allocator));
      Vectors.load(
          Dictionaries.decoded(columns.get(i), evaluator.results()), vectors.getLast(), allocator);
    }
    return new ColumnarBatch(
        vectors.stream().map(ArrowColumnVector::new).toArray(ColumnVector[]::new), rows);
  }

  private void closeVectors() {
    vectors.forEach(FieldVector::close);
    vectors.clear();
  }

  @Override
  void free() {
    closeVectors();
    evaluator.close();
  }
}
