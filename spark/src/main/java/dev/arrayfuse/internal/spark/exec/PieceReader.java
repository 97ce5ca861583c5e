package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.runtime.MarkingProjector.Marked;
import dev.arrayfuse.internal.spark.edge.RowWriter;
import dev.arrayfuse.internal.spark.exec.TaskEvaluator.Piece;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/// The output rows of a piece. A row that failed goes to Spark only when its turn comes.
final class PieceReader {
  private final TaskEvaluator evaluator;
  private final RowBuffer morsel;
  private final RowWriter writer;
  private @Nullable SparkReplay replay;
  private Piece piece = new Piece(List.of(), 0, 0, null);
  private int next;
  private int nextFailed;
  private long kept;

  PieceReader(TaskEvaluator evaluator) {
    this.evaluator = evaluator;
    this.morsel = evaluator.morsel();
    this.writer = evaluator.spec().newRowWriter();
  }

  /// The first row from there on that is left to Spark, or the piece's end.
  static int firstFailed(Piece piece, int row) {
    Marked marked = piece.marked();
    if (marked == null) {
      return row;
    }
    int from = piece.from();
    return marked.failed() == 0
        ? piece.to()
        : from + (int) Bits.nextSet(marked.failed(), (long) row - from, (long) piece.to() - from);
  }

  void open(Piece newPiece) {
    piece = newPiece;
    next = piece.from();
    nextFailed = firstFailed(piece, next);
    Marked marked = piece.marked();
    if (marked != null) {
      writer.bind(marked.columns());
      kept = marked.kept();
    }
  }

  /// Null at the end of the piece. A row is good until the next call.
  @Nullable UnsafeRow next() {
    while (next < piece.to()) {
      int row = next++;
      if (row == nextFailed) {
        nextFailed = firstFailed(piece, next);
        UnsafeRow replayed = replay(row);
        if (replayed != null) {
          return replayed;
        }
      } else if (kept == 0 || Native.getBit(kept, (long) row - piece.from())) {
        return writer.write(row - piece.from(), morsel.carried(row));
      }
    }
    return null;
  }

  private @Nullable UnsafeRow replay(int row) {
    if (replay == null) {
      replay = new SparkReplay(evaluator.spec());
    }
    evaluator.metrics().rowsLeftToSpark().add(1);
    UnsafeRow replayed = replay.row(piece.inputs(), row, morsel.carried(row));
    if (piece.marked() != null && replay.wasSound()) {
      evaluator.metrics().falseFailures().add(1);
    }
    return replayed;
  }
}
