package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.memory.ArrowBuf;

/// Slices, filters and joins columns of any layout, and keeps that layout. Dictionary indexes stay
/// indexes, so columns that are joined must have the same dictionaries.
public final class Copier {
  /// What a result may have in common with its source.
  public enum Sharing {
    /// Its dictionaries, and its memory wherever the values lie in one range.
    MEMORY,
    /// The same, but every buffer and child holds just the selected values, as a file's must.
    SLICES,
    DICTIONARIES,
    NOTHING
  }

  /// Some positions of a column.
  public record Piece(Column column, Selection selection) {}

  private final Workspace workspace;
  private final Sharing sharing;

  public Copier(Workspace workspace, Sharing sharing) {
    this.workspace = workspace;
    this.sharing = sharing;
  }

  public Column select(Column column, Selection selection) {
    return join(column.shape(), List.of(new Piece(column, selection)));
  }

  /// The selected values of each piece in turn.
  public Column join(Shape shape, List<Piece> pieces) {
    long total = 0;
    for (Piece piece : pieces) {
      total += piece.selection().count();
    }
    int count = ArrowErrors.checkedCount(total);
    if (sharing == Sharing.MEMORY
        && isShared(pieces)
        && isLoadable(pieces.getFirst().column(), count)) {
      return pieces.getFirst().column();
    }
    List<ArrowBuf> buffers = new ArrayList<>(3);
    if (shape.layout().hasValidity()) {
      buffers.add(bits(pieces, 0, count));
    }
    List<Column> children = new ArrayList<>(shape.children().size());
    switch (shape.layout()) {
      case NULL -> {}
      case BITS -> buffers.add(bits(pieces, 1, count));
      case FIXED -> buffers.add(values(pieces, 1, shape.width(), count));
      case BYTES -> {
        buffers.add(offsets(shape, pieces, count));
        buffers.add(bytes(shape, pieces, buffers.getLast(), count));
      }
      case BYTE_VIEWS -> indirect().byteViews(shape, pieces, count, buffers);
      case LIST -> {
        buffers.add(offsets(shape, pieces, count));
        children.add(child(shape, 0, pieces, i -> elements(pieces.get(i))));
      }
      case LIST_VIEW -> children.add(indirect().listViews(shape, pieces, count, buffers));
      case FIXED_LIST ->
          children.add(
              child(
                  shape,
                  0,
                  pieces,
                  i -> pieces.get(i).selection().scaled(shape.width(), workspace)));
      case STRUCT, SPARSE_UNION -> {
        if (shape.layout() == Layout.SPARSE_UNION) {
          buffers.add(values(pieces, 0, 1, count));
        }
        for (int child = 0; child < shape.children().size(); child++) {
          children.add(child(shape, child, pieces, i -> pieces.get(i).selection()));
        }
      }
      case DENSE_UNION -> indirect().denseUnion(shape, pieces, count, buffers, children);
      case RUNS -> indirect().runs(shape, pieces, count, children);
    }
    Column dictionary = pieces.isEmpty() ? null : pieces.getFirst().column().dictionary();
    if (dictionary != null && sharing == Sharing.NOTHING) {
      dictionary = select(dictionary, Selection.range(0, dictionary.count()));
    }
    return new Column(shape, count, buffers, children, dictionary);
  }

  private IndirectCopier indirect() {
    return new IndirectCopier(this, workspace);
  }

  private boolean isShared(List<Piece> pieces) {
    return (sharing == Sharing.MEMORY || sharing == Sharing.SLICES)
        && pieces.size() == 1
        && pieces.getFirst().selection().isRange();
  }

  /// Whether the column has just that many values, and no empty part that may lack its buffers.
  private static boolean isLoadable(Column column, int count) {
    for (Column child : column.children()) {
      if (!isLoadable(child, child.count())) {
        return false;
      }
    }
    return count > 0 && count == column.count();
  }

  Column child(Shape shape, int index, List<Piece> pieces, IntFunction<Selection> of) {
    List<Piece> children = new ArrayList<>(pieces.size());
    for (int i = 0; i < pieces.size(); i++) {
      children.add(new Piece(pieces.get(i).column().child(index), of.apply(i)));
    }
    // Strings may be indexes where the schema does not say so: see [Dictionaries].
    return join(
        children.isEmpty() ? shape.child(index) : children.getFirst().column().shape(), children);
  }

  private ArrowBuf bits(List<Piece> pieces, int buffer, int count) {
    ArrowBuf target = Columns.bitmap(count, workspace);
    long written = 0;
    for (Piece piece : pieces) {
      Selection selection = piece.selection();
      long source = piece.column().address(buffer);
      // To look at 64 bits costs less than to move one.
      if (selection.runs() > 1 + piece.column().count() / Long.SIZE
          && Bits.allSet(source, 0, piece.column().count())
          && !selection.hasNulls()) {
        Bits.fill(target.memoryAddress(), written, selection.count(), true);
      } else {
        Gather.bits(source, selection, target.memoryAddress(), written);
      }
      written += piece.selection().count();
    }
    return target;
  }

  ArrowBuf values(List<Piece> pieces, int buffer, int width, int count) {
    if (isShared(pieces)) {
      Piece only = pieces.getFirst();
      long from = only.selection().start(0);
      return only.column().buffers().get(buffer).slice(from * width, (long) count * width);
    }
    return copiedValues(pieces, buffer, width, count);
  }

  ArrowBuf copiedValues(List<Piece> pieces, int buffer, int width, int count) {
    ArrowBuf target = workspace.allocate((long) count * width);
    long at = target.memoryAddress();
    for (Piece piece : pieces) {
      Gather.values(piece.column().address(buffer), width, piece.selection(), at);
      at += (long) piece.selection().count() * width;
    }
    return target;
  }

  /// Checks the selected offsets, and gives them anew from 0.
  private ArrowBuf offsets(Shape shape, List<Piece> pieces, int count) {
    int width = shape.width();
    ArrowBuf offsets = workspace.allocate((count + 1L) * width);
    long target = offsets.memoryAddress();
    long total = 0;
    long written = 0;
    Column.putInteger(target, width, written++, 0);
    for (Piece piece : pieces) {
      Column column = piece.column();
      Selection selection = piece.selection();
      long source = column.address(1);
      long limit =
          shape.layout() == Layout.LIST
              ? column.child(0).count()
              : column.buffers().get(2).capacity();
      for (int run = 0; run < selection.runs(); run++) {
        long from = selection.start(run);
        for (long at = from, stop = from + selection.length(run); at < stop; at++) {
          if (from != Selection.NULLS) {
            long start = Column.integer(source, width, at);
            long end = Column.integer(source, width, at + 1);
            Ranges.check(shape, at, start, end, limit);
            total += end - start;
          }
          Column.putInteger(target, width, written++, total);
        }
      }
    }
    if (width == 4) {
      ArrowErrors.checkedCount(total);
    }
    return offsets;
  }

  private interface SpanConsumer {
    void accept(long start, long length);
  }

  /// Visits what each run's offsets enclose. They have been checked.
  private static void forEachSpan(Piece piece, SpanConsumer consumer) {
    Selection selection = piece.selection();
    long offsets = piece.column().address(1);
    int width = piece.column().shape().width();
    for (int run = 0; run < selection.runs(); run++) {
      long from = selection.start(run);
      if (from != Selection.NULLS) {
        long start = Column.integer(offsets, width, from);
        consumer.accept(
            start, Column.integer(offsets, width, from + selection.length(run)) - start);
      }
    }
  }

  private Selection elements(Piece piece) {
    Selection.Builder elements = new Selection.Builder(piece.selection().runs(), workspace);
    forEachSpan(piece, (start, length) -> elements.add((int) start, (int) length));
    return elements.build();
  }

  private ArrowBuf bytes(Shape shape, List<Piece> pieces, ArrowBuf offsets, int count) {
    long total = Column.integer(offsets.memoryAddress(), shape.width(), count);
    if (isShared(pieces)) {
      Piece only = pieces.getFirst();
      long from =
          Column.integer(only.column().address(1), shape.width(), only.selection().start(0));
      return only.column().buffers().get(2).slice(from, total);
    }
    ArrowBuf bytes = workspace.allocate(total);
    long[] target = {bytes.memoryAddress()};
    for (Piece piece : pieces) {
      long source = piece.column().address(2);
      forEachSpan(
          piece,
          (start, length) -> {
            Bytes.copy(source + start, target[0], length);
            target[0] += length;
          });
    }
    return bytes;
  }
}
