package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/// Strings that travel as indexes into a dictionary although their schema does not say so, as those
/// of a Parquet page do. A column of them has an encoded shape, and its parents keep theirs.
public final class Dictionaries {
  private static final DictionaryEncoding ENCODING =
      new DictionaryEncoding(-1, false, new ArrowType.Int(Integer.SIZE, true));

  private Dictionaries() {}

  /// The shape of `int` indexes that stand for values of that shape.
  public static Shape encoded(Shape values) {
    Field indexes =
        new Field(
            values.field().getName(),
            new FieldType(values.field().isNullable(), ENCODING.getIndexType(), ENCODING),
            null);
    return new Shape(
        values.column(),
        indexes,
        ENCODING.getIndexType(),
        Layout.FIXED,
        values.kind(),
        Integer.BYTES,
        List.of(),
        values);
  }

  /// Whether the column is such indexes. Those that are not null are within the dictionary.
  public static boolean isEncoded(Column column) {
    return ENCODING.equals(column.field().getDictionary());
  }

  /// The column as its schema describes it, with the bytes of every string.
  public static Column decoded(Column column, Workspace workspace) {
    if (isEncoded(column)) {
      return strings(column, Objects.requireNonNull(column.dictionary()), workspace);
    }
    if (column.children().isEmpty()) {
      return column;
    }
    List<Column> children = new ArrayList<>(column.children());
    children.replaceAll(child -> decoded(child, workspace));
    return new Column(
        column.shape(), column.count(), column.buffers(), children, column.dictionary());
  }

  private static Column strings(Column codes, Column entries, Workspace workspace) {
    int count = codes.count();
    long validity = Bits.allSet(codes.address(0), 0, count) ? 0 : codes.address(0);
    long indexes = Native.bounded(codes.address(1));
    long starts = Native.bounded(entries.address(1));
    ArrowBuf offsets = workspace.allocate(4 * (count + 1L));
    long ends = Native.bounded(offsets.memoryAddress());
    long total = 0;
    Native.putInt(ends, 0);
    for (int i = 0; i < count; i++) {
      if (validity == 0 || Native.getBit(validity, i)) {
        long entry = starts + 4L * Native.getInt(indexes + 4L * i);
        total += Native.getInt(entry + 4) - Native.getInt(entry);
      }
      Native.putInt(ends + 4L * i + 4, (int) total);
    }
    ArrowBuf bytes = workspace.allocate(ArrowErrors.checkedCount(total));
    long source = entries.address(2);
    long target = bytes.memoryAddress();
    for (int i = 0; i < count; i++) {
      int start = Native.getInt(ends + 4L * i);
      int length = Native.getInt(ends + 4L * i + 4) - start;
      if (length > 0) {
        Bytes.copyAhead(
            source + Native.getInt(starts + 4L * Native.getInt(indexes + 4L * i)),
            target + start,
            length,
            target + total);
      }
    }
    return new Column(
        Objects.requireNonNull(codes.shape().dictionary()),
        count,
        List.of(codes.buffers().getFirst(), offsets, bytes),
        List.of());
  }

  /// The indexes of any dictionary-encoded column, as plain integers.
  static Column indexes(Column column) {
    Shape shape = column.shape();
    Shape plain =
        new Shape(
            shape.column(),
            shape.field(),
            shape.type(),
            Layout.FIXED,
            Kind.INTEGER,
            shape.width(),
            List.of(),
            null);
    return new Column(plain, column.count(), column.buffers(), List.of());
  }

  /// The address of the indexes as `int`s, which is their own if they are all good ones.
  static long checkedCodes(
      Shape shape, long indexes, InputBuffer validity, int entries, Workspace workspace) {
    int count = validity.count();
    if (ENCODING.equals(shape.field().getDictionary())
        || (shape.width() == Integer.BYTES && areBelow(indexes, count, entries))) {
      return indexes;
    }
    long codes = workspace.scratch(4L * count);
    long mask = shape.isUnsigned() ? Bits.lowMask(Byte.SIZE * shape.width()) : -1;
    for (int i = 0; i < count; i++) {
      long index = Column.integer(indexes, shape.width(), i) & mask;
      if ((index < 0 || index >= entries) && View.isSet(validity, i)) {
        throw Encodings.badIndex(shape, i, index, entries);
      }
      Native.putInt(codes + 4L * i, (int) index);
    }
    return codes;
  }

  /// Whether that many `int`s are all from 0 to below the limit.
  public static boolean areBelow(long values, int count, int limit) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int value = Native.getInt(Native.bounded(values) + 4L * i);
      signs |= value | (limit - 1 - value);
    }
    return signs >= 0;
  }

  /// Whether two columns of strings with offsets hold the same values.
  public static boolean areEqual(Column left, Column right) {
    int count = left.count();
    if (count != right.count() || count == 0) {
      return count == right.count();
    }
    long size = left.integer(count);
    return left.width() == right.width()
        && isSame(left, right, 0, count / 8)
        && isSame(left, right, 1, (count + 1L) * left.width())
        && size <= right.buffers().get(2).capacity()
        && isSame(left, right, 2, size)
        && (count % 8 == 0
            || Bits.read(left.address(0), count & -8, count % 8)
                == Bits.read(right.address(0), count & -8, count % 8));
  }

  private static boolean isSame(Column left, Column right, int buffer, long bytes) {
    long a = left.address(buffer);
    long b = right.address(buffer);
    return MemorySegment.mismatch(Native.ALL, a, a + bytes, Native.ALL, b, b + bytes) < 0;
  }
}
