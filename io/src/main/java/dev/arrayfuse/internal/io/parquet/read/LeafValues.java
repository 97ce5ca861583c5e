package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Joins the values of some stretches into one column, and moves them apart around the nulls.
final class LeafValues {
  private static final int BLOCK = 512;

  private LeafValues() {}

  /// Strings stay indexes if they all have one dictionary. The result shares no other memory.
  @SuppressWarnings("ReferenceEquality") // A chunk has one dictionary.
  static Column join(Shape shape, List<Stretch> all, Workspace workspace) {
    List<Stretch> stretches = all.stream().filter(stretch -> stretch.valueCount() > 0).toList();
    Column dictionary =
        stretches.isEmpty() ? null : stretches.getFirst().segment().values().dictionary();
    if (dictionary != null
        && shape.kind() == Kind.STRING
        && hasOffsets(shape)
        && stretches.stream()
            .allMatch(stretch -> stretch.segment().values().dictionary() == dictionary)) {
      dictionary.retainIn(workspace);
      return numbers(Dictionaries.encoded(shape), stretches, dictionary, workspace);
    }
    if (isNumber(shape)) {
      return numbers(shape, stretches, null, workspace);
    }
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      return new Copier(workspace, Copier.Sharing.NOTHING)
          .join(shape, stretches.stream().map(stretch -> piece(stretch, scratch)).toList());
    }
  }

  private static boolean hasOffsets(Shape shape) {
    return shape.layout() == Layout.BYTES && shape.width() == Integer.BYTES;
  }

  private static boolean isNumber(Shape shape) {
    return shape.layout() == Layout.FIXED
        && (shape.width() == Integer.BYTES || shape.width() == Long.BYTES);
  }

  private static Copier.Piece piece(Stretch stretch, Workspace scratch) {
    Column values = stretch.segment().values();
    Column dictionary = values.dictionary();
    return dictionary == null
        ? new Copier.Piece(values, Selection.range(stretch.firstValue(), stretch.valueCount()))
        : new Copier.Piece(
            dictionary,
            Selection.ofPositions(
                values.address(1) + 4L * stretch.firstValue(), stretch.valueCount(), scratch));
  }

  /// @param kept the dictionary, if the numbers are its indexes
  private static Column numbers(
      Shape shape, List<Stretch> stretches, @Nullable Column kept, Workspace workspace) {
    int count = ArrowErrors.checkedCount(stretches.stream().mapToLong(Stretch::valueCount).sum());
    long width = shape.width();
    ArrowBuf numbers = workspace.allocate(count * width);
    long target = numbers.memoryAddress();
    for (Stretch stretch : stretches) {
      Column values = stretch.segment().values();
      Column dictionary = values.dictionary();
      long source = values.address(1) + (long) stretch.firstValue() * values.width();
      if (dictionary == null || kept != null) {
        Native.copy(source, target, stretch.valueCount() * width);
      } else {
        lookUp(source, stretch.valueCount(), dictionary.address(1), shape.width(), target);
      }
      target += stretch.valueCount() * width;
    }
    return new Column(
        shape, count, List.of(Columns.allValid(count, workspace), numbers), List.of(), kept);
  }

  private static void lookUp(long indexes, int count, long entries, int width, long target) {
    // In blocks, so that the JIT compiler sees many calls, and need not replace a running loop.
    for (int done = 0; done < count; done += BLOCK) {
      if (width == Integer.BYTES) {
        lookUpInts(indexes + 4L * done, Math.min(BLOCK, count - done), entries, target + 4L * done);
      } else {
        lookUpLongs(
            indexes + 4L * done, Math.min(BLOCK, count - done), entries, target + 8L * done);
      }
    }
  }

  private static void lookUpInts(long indexes, int count, long entries, long target) {
    for (int i = 0; i < count; i++) {
      Native.putInt(target + 4L * i, Native.getInt(entries + 4L * Native.getInt(indexes + 4L * i)));
    }
  }

  private static void lookUpLongs(long indexes, int count, long entries, long target) {
    for (int i = 0; i < count; i++) {
      Native.putLong(
          target + 8L * i, Native.getLong(entries + 8L * Native.getInt(indexes + 4L * i)));
    }
  }

  /// A column of `count` rows, in which those that are not `valid` are zero or empty.
  static Column spread(Column dense, long[] valid, int count, Workspace workspace) {
    Shape shape = dense.shape();
    List<ArrowBuf> buffers = new ArrayList<>(dense.buffers());
    if (isNumber(shape)) {
      buffers.set(1, spreadNumbers(dense.address(1), shape.width(), valid, count, workspace));
    } else if (hasOffsets(shape)) {
      buffers.set(1, spreadOffsets(dense.address(1), valid, count, workspace));
    } else {
      buffers =
          new ArrayList<>(
              new Copier(workspace, Copier.Sharing.DICTIONARIES)
                  .select(dense, positions(valid, count, workspace))
                  .buffers());
    }
    buffers.set(
        0,
        shape.field().isNullable()
            ? Bitmaps.toArrow(valid, count, workspace)
            : Columns.allValid(count, workspace));
    return new Column(shape, count, buffers, List.of(), dense.dictionary());
  }

  private static ArrowBuf spreadNumbers(
      long source, int width, long[] valid, int count, Workspace workspace) {
    ArrowBuf numbers = workspace.allocate((long) count * width);
    Native.fill(numbers.memoryAddress(), numbers.capacity(), (byte) 0);
    long from = source;
    for (int word = 0; word < LevelBits.words(count); word++) {
      from = spreadWord(from, width, valid[word], numbers.memoryAddress() + 64L * word * width);
    }
    return numbers;
  }

  private static long spreadWord(long source, int width, long valid, long target) {
    long from = source;
    for (long bits = valid; bits != 0; bits &= bits - 1, from += width) {
      if (width == Integer.BYTES) {
        Native.putInt(target + 4L * Long.numberOfTrailingZeros(bits), Native.getInt(from));
      } else {
        Native.putLong(target + 8L * Long.numberOfTrailingZeros(bits), Native.getLong(from));
      }
    }
    return from;
  }

  private static ArrowBuf spreadOffsets(long source, long[] valid, int count, Workspace workspace) {
    ArrowBuf offsets = workspace.allocate(4 * (count + 1L));
    long from = source;
    for (int i = 0; i <= count; i++) {
      Native.putInt(offsets.memoryAddress() + 4L * i, Native.getInt(from));
      from += 4 * ((valid[i >>> 6] >>> i) & 1);
    }
    return offsets;
  }

  private static Selection positions(long[] valid, int count, Workspace workspace) {
    Selection.Builder positions = new Selection.Builder(count, workspace);
    for (int i = 0, next = 0; i < count; i++) {
      positions.add(((valid[i >>> 6] >>> i) & 1) != 0 ? next++ : Selection.NULLS, 1);
    }
    return positions.build();
  }
}
