package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/// The part of [Copier] for the layouts whose values point elsewhere: views, dense unions and runs.
/// Each method adds to the buffers and children of the column that is being made.
final class IndirectCopier {
  /// The longest value that a string view holds within itself.
  static final int INLINE_BYTES = 12;

  private final Copier copier;
  private final Workspace workspace;

  IndirectCopier(Copier copier, Workspace workspace) {
    this.copier = copier;
    this.workspace = workspace;
  }

  /// Moves the long values into one buffer. To keep the old ones would make a writer repeat them
  /// for each slice.
  void byteViews(Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers) {
    long validity = buffers.getFirst().memoryAddress();
    buffers.add(copier.copiedValues(pieces, 1, shape.width(), count));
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

  Column listViews(Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers) {
    int width = shape.width();
    ArrowBuf offsets = workspace.allocate((long) count * width);
    ArrowBuf sizes = workspace.allocate((long) count * width);
    buffers.add(offsets);
    buffers.add(sizes);
    List<Selection> elements = new ArrayList<>();
    long written = 0;
    long base = 0;
    for (Piece piece : pieces) {
      Ranges ranges = View.of(piece.column(), piece.selection(), workspace).ranges();
      for (long i = 0; i < piece.selection().count(); i++, written++) {
        long start = base + Native.getInt(ranges.starts() + 4 * i);
        Column.putInteger(offsets.memoryAddress(), width, written, start);
        Column.putInteger(
            sizes.memoryAddress(), width, written, Native.getInt(ranges.lengths() + 4 * i));
      }
      elements.add(ranges.elements());
      base += ranges.elements().count();
    }
    return copier.child(shape, 0, pieces, elements::get);
  }

  void denseUnion(
      Shape shape, List<Piece> pieces, int count, List<ArrowBuf> buffers, List<Column> children) {
    buffers.add(copier.values(pieces, 0, 1, count));
    buffers.add(copier.copiedValues(pieces, 1, 4, count));
    long types = buffers.getFirst().memoryAddress();
    long offsets = buffers.getLast().memoryAddress();

    for (int child = 0; child < shape.children().size(); child++) {
      int id = shape.typeId(child);
      List<Selection> used = new ArrayList<>();
      long at = 0;
      int written = 0;
      for (Piece piece : pieces) {
        int limit = piece.column().child(child).count();
        Selection.Builder positions = new Selection.Builder(piece.selection().count(), workspace);
        for (long stop = at + piece.selection().count(); at < stop; at++) {
          if (Native.getByte(types + at) == id) {
            int offset = Native.getInt(offsets + 4 * at);
            Ranges.check(shape, at, offset, offset + 1L, limit);
            positions.add(offset, 1);
            Native.putInt(offsets + 4 * at, written++);
          }
        }
        used.add(positions.build());
      }
      children.add(copier.child(shape, child, pieces, used::get));
    }
  }

  void runs(Shape shape, List<Piece> pieces, int count, List<Column> children) {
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
    children.add(copier.child(shape, 1, pieces, used::get));
  }
}
