package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.hof.arrow.Shape.Kind;
import dev.arrayfuse.internal.hof.memory.Native;
import dev.arrayfuse.internal.hof.memory.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Slices, filters and joins columns of any layout, and keeps that layout. Dictionary indexes stay
/// indexes, so columns that are joined must have the same dictionaries.
public final class Copier {
  /// The longest value that a string view holds within itself.
  private static final int INLINE_BYTES = 12;

  /// Some positions of a column.
  public record Piece(Column column, Selection selection) {}

  private final Workspace workspace;
  private final boolean share;

  /// @param share whether a result may use its source's memory where the values lie in one range
  public Copier(Workspace workspace, boolean share) {
    this.workspace = workspace;
    this.share = share;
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
    if (isShared(pieces) && isLoadable(pieces.getFirst().column(), count)) {
      return pieces.getFirst().column();
    }
    List<ArrowBuf> buffers = new ArrayList<>(3);
    if (shape.kind().hasValidity()) {
      buffers.add(bits(pieces, 0, count));
    }
    List<Column> children = new ArrayList<>(shape.children().size());
    switch (shape.kind()) {
      case NULL -> {}
      case BITS -> buffers.add(bits(pieces, 1, count));
      case FIXED -> buffers.add(values(pieces, 1, shape.width(), count));
      case BYTES -> {
        buffers.add(offsets(shape, pieces, count));
        buffers.add(bytes(shape, pieces, buffers.getLast(), count));
      }
      case BYTE_VIEWS -> byteViews(shape, pieces, count, buffers);
      case LIST -> {
        buffers.add(offsets(shape, pieces, count));
        children.add(child(shape, 0, pieces, i -> elements(pieces.get(i))));
      }
      case LIST_VIEW -> children.add(listViews(shape, pieces, count, buffers));
      case FIXED_LIST ->
          children.add(
              child(
                  shape,
                  0,
                  pieces,
                  i -> pieces.get(i).selection().scaled(shape.width(), workspace)));
      case STRUCT, SPARSE_UNION -> {
        if (shape.kind() == Kind.SPARSE_UNION) {
          buffers.add(values(pieces, 0, 1, count));
        }
        for (int child = 0; child < shape.children().size(); child++) {
          children.add(child(shape, child, pieces, i -> pieces.get(i).selection()));
        }
      }
      case DENSE_UNION -> denseUnion(shape, pieces, count, buffers, children);
      case RUNS -> runs(shape, pieces, count, children);
    }
    Column dictionary = pieces.isEmpty() ? null : pieces.getFirst().column().dictionary();
    if (dictionary != null && !share) {
      dictionary = select(dictionary, Selection.range(0, dictionary.count()));
    }
    return new Column(shape, count, buffers, children, dictionary);
  }

  private boolean isShared(List<Piece> pieces) {
    return share && pieces.size() == 1 && pieces.getFirst().selection().isRange();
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

  private Column child(Shape shape, int index, List<Piece> pieces, IntFunction<Selection> of) {
    List<Piece> children = new ArrayList<>(pieces.size());
    for (int i = 0; i < pieces.size(); i++) {
      children.add(new Piece(pieces.get(i).column().child(index), of.apply(i)));
    }
    return join(shape.child(index), children);
  }

  private ArrowBuf bits(List<Piece> pieces, int buffer, int count) {
    ArrowBuf target = Columns.bitmap(count, workspace);
    long written = 0;
    for (Piece piece : pieces) {
      Gather.bits(
          piece.column().address(buffer), piece.selection(), target.memoryAddress(), written);
      written += piece.selection().count();
    }
    return target;
  }

  private ArrowBuf values(List<Piece> pieces, int buffer, int width, int count) {
    if (isShared(pieces)) {
      Piece only = pieces.getFirst();
      long from = only.selection().start(0);
      return only.column().buffers().get(buffer).slice(from * width, (long) count * width);
    }
    return copiedValues(pieces, buffer, width, count);
  }

  private ArrowBuf copiedValues(List<Piece> pieces, int buffer, int width, int count) {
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
          shape.kind() == Kind.LIST ? column.child(0).count() : column.buffers().get(2).capacity();
      for (int run = 0; run < selection.runs(); run++) {
        long from = selection.start(run);
        for (long at = from, stop = from + selection.length(run); at < stop; at++) {
          if (from != Selection.NULLS) {
            long start = Column.integer(source, width, at);
            long end = Column.integer(source, width, at + 1);
            if (start < 0 || end < start || end > limit) {
              throw Ranges.outOfBounds(shape, at, start, end, limit);
            }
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
            Gather.bytes(source + start, target[0], length);
            target[0] += length;
          });
    }
    return bytes;
  }

  /// Moves the long values into one buffer. To keep the old ones would make a writer repeat them
  /// for each slice.
  private void byteViews(Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers) {
    long validity = buffers.getFirst().memoryAddress();
    buffers.add(copiedValues(pieces, 1, shape.width(), count));
    long views = buffers.getLast().memoryAddress();
    long total = 0;
    for (long i = 0; i < count; i++) {
      long view = views + 16 * i;
      if (!Native.getBit(validity, i)) {
        Native.fill(view, 16, (byte) 0);
      }
      total += Native.getInt(view) > INLINE_BYTES ? Native.getInt(view) : 0;
    }
    if (total == 0) {
      return;
    }
    buffers.add(workspace.allocate(ArrowErrors.checkedCount(total)));
    long bytes = buffers.getLast().memoryAddress();
    int written = 0;
    long view = views;
    for (Piece piece : pieces) {
      for (int i = 0; i < piece.selection().count(); i++, view += 16) {
        int length = Native.getInt(view);
        if (length > INLINE_BYTES) {
          Native.copy(viewedBytes(piece.column(), view), bytes + written, length);
          Native.putInt(view + 8, 0);
          Native.putInt(view + 12, written);
          written += length;
        }
      }
    }
  }

  /// The checked address of the bytes that a string view of that column stands for.
  static long viewedBytes(Column column, long view) {
    int length = Native.getInt(view);
    if (length >= 0 && length <= INLINE_BYTES) {
      return view + 4;
    }
    long buffer = Native.getInt(view + 8) + 2L;
    long offset = Native.getInt(view + 12);
    if (length < 0
        || buffer < 2
        || buffer >= column.buffers().size()
        || offset < 0
        || offset + length > column.buffers().get((int) buffer).capacity()) {
      throw ArrowErrors.malformed(column.shape(), "a view points outside its buffers");
    }
    return column.address((int) buffer) + offset;
  }

  private Column listViews(Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers) {
    int width = shape.width();
    ArrowBuf offsets = workspace.allocate((long) count * width);
    ArrowBuf sizes = workspace.allocate((long) count * width);
    buffers.add(offsets);
    buffers.add(sizes);
    List<Selection> elements = new ArrayList<>();
    long written = 0;
    long base = 0;
    for (Piece piece : pieces) {
      Ranges ranges = Ranges.of(piece.column(), piece.selection(), false, workspace);
      for (long i = 0; i < piece.selection().count(); i++, written++) {
        long start = base + Native.getInt(ranges.starts() + 4 * i);
        Column.putInteger(offsets.memoryAddress(), width, written, start);
        Column.putInteger(
            sizes.memoryAddress(), width, written, Native.getInt(ranges.lengths() + 4 * i));
      }
      elements.add(ranges.elements());
      base += ranges.elements().count();
    }
    return child(shape, 0, pieces, elements::get);
  }

  private void denseUnion(
      Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers, List<Column> children) {
    buffers.add(values(pieces, 0, 1, count));
    buffers.add(copiedValues(pieces, 1, 4, count));
    long types = buffers.getFirst().memoryAddress();
    long offsets = buffers.getLast().memoryAddress();
    int[] ids = ((ArrowType.Union) shape.type()).getTypeIds();
    for (int child = 0; child < shape.children().size(); child++) {
      int id = ids == null || ids.length <= child ? child : ids[child];
      List<Selection> used = new ArrayList<>();
      long at = 0;
      int written = 0;
      for (Piece piece : pieces) {
        int limit = piece.column().child(child).count();
        Selection.Builder positions = new Selection.Builder(piece.selection().count(), workspace);
        for (long stop = at + piece.selection().count(); at < stop; at++) {
          if (Native.getByte(types + at) == id) {
            int offset = Native.getInt(offsets + 4 * at);
            if (offset < 0 || offset >= limit) {
              throw Ranges.outOfBounds(shape, at, offset, offset + 1L, limit);
            }
            positions.add(offset, 1);
            Native.putInt(offsets + 4 * at, written++);
          }
        }
        used.add(positions.build());
      }
      children.add(child(shape, child, pieces, used::get));
    }
  }

  private void runs(Shape shape, List<Piece> pieces, int count, List<Column> children) {
    int width = shape.child(0).width();
    if (width == 2 && count > Short.MAX_VALUE) {
      throw ArrowErrors.tooLarge(count, Short.MAX_VALUE);
    }
    ArrowBuf ends = workspace.allocate((long) count * width);
    List<Selection> used = new ArrayList<>();
    class Appender implements Encodings.RunConsumer {
      Selection.Builder values = new Selection.Builder(0, workspace);
      int runs;
      int end;
      int last;

      @Override
      public void accept(int value, int repeats) {
        if (value != last) {
          values.add(value, 1);
          last = value;
          runs++;
        }
        end += repeats;
        Column.putInteger(ends.memoryAddress(), width, runs - 1L, end);
      }
    }
    Appender appender = new Appender();
    for (Piece piece : pieces) {
      appender.values = new Selection.Builder(piece.selection().count(), workspace);
      appender.last = Integer.MIN_VALUE;
      Encodings.forEachRun(piece.column(), piece.selection(), appender);
      used.add(appender.values.build());
    }
    List<ArrowBuf> buffers =
        List.of(
            Columns.allValid(appender.runs, workspace),
            ends.slice(0, (long) appender.runs * width));
    children.add(new Column(shape.child(0), appender.runs, buffers, List.of()));
    children.add(child(shape, 1, pieces, used::get));
  }
}
