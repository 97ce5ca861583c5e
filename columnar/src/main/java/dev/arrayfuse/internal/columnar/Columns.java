package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/// The parts that result columns are built from.
public final class Columns {
  private Columns() {}

  /// A bitmap of garbage whose bits past `count` are clear.
  public static ArrowBuf bitmap(int count, Workspace workspace) {
    ArrowBuf bits = workspace.allocate((count + 7L) / 8);
    Native.putByte(bits.memoryAddress() + Math.max(0, bits.capacity() - 1), (byte) 0);
    return bits;
  }

  public static ArrowBuf allValid(int count, Workspace workspace) {
    ArrowBuf bits = bitmap(count, workspace);
    Bits.fill(bits.memoryAddress(), 0, count, true);
    return bits;
  }

  /// Columns of one length as the fields of structs, none of them null.
  public static Column struct(List<Column> fields, Workspace workspace) {
    List<Field> children = fields.stream().map(field -> field.shape().field()).toList();
    Shape shape =
        Shape.of(new Field("value", FieldType.nullable(ArrowType.Struct.INSTANCE), children), null);
    int count = fields.getFirst().count();
    return new Column(shape, count, List.of(allValid(count, workspace)), List.copyOf(fields));
  }

  /// The offsets of lists that follow each other, from their `int` lengths.
  public static ArrowBuf offsets(long lengths, int count, Workspace workspace) {
    ArrowBuf offsets = workspace.allocate(4 * (count + 1L));
    long target = Native.bounded(offsets.memoryAddress());
    long total = 0;
    Native.putInt(target, 0);
    for (int i = 0; i < count; i++) {
      total += Native.getInt(Native.bounded(lengths) + 4L * i);
      Native.putInt(target + 4L * i + 4, (int) total);
    }
    ArrowErrors.checkedCount(total);
    return offsets;
  }

  /// 128-bit decimals from the `long` halves of their unscaled values.
  public static ArrowBuf decimals(long low, long high, int count, Workspace workspace) {
    ArrowBuf decimals = workspace.allocate(16L * count);
    long target = decimals.memoryAddress();
    for (long i = 0; i < count; i++) {
      Native.putLong(target + 16 * i, Native.getLong(low + 8 * i));
      Native.putLong(target + 16 * i + 8, Native.getLong(high + 8 * i));
    }
    return decimals;
  }

  /// The same values with fixed-size lists wherever the shape has them. Such a list that is not
  /// null has that size already, and a null one is empty.
  public static Column withFixedSizes(Column column, Shape shape, Workspace workspace) {
    if (!shape.layout().isList()) {
      return column;
    }
    Column elements = column.child(0);
    if (shape.layout() == Layout.LIST) {
      return new Column(
          shape,
          column.count(),
          column.buffers(),
          List.of(withFixedSizes(elements, shape.child(0), workspace)));
    }
    Selection.Builder padded = new Selection.Builder(column.count(), workspace);
    int next = 0;
    for (int row = 0; row < column.count(); row++) {
      boolean valid = Native.getBit(column.address(0), row);
      padded.add(valid ? next : Selection.NULLS, shape.width());
      next += valid ? shape.width() : 0;
    }
    if (next != elements.count()) {
      throw new IllegalStateException("the lists of " + shape.field() + " differ in size");
    }
    elements = new Copier(workspace, Copier.Sharing.MEMORY).select(elements, padded.build());
    return new Column(
        shape,
        column.count(),
        List.of(column.buffers().getFirst()),
        List.of(withFixedSizes(elements, shape.child(0), workspace)));
  }

  /// That many nulls or, where the field allows none, zeros and empty values.
  public static Column blank(Shape shape, int count, Workspace workspace) {
    Layout layout = shape.layout();
    List<ArrowBuf> buffers = new ArrayList<>();
    if (layout.hasValidity()) {
      boolean hasValues = layout != Layout.FIXED_LIST && layout != Layout.STRUCT;
      ArrowBuf zeros =
          workspace.allocate(
              hasValues ? (count + 1L) * Math.max(1, shape.width()) : (count + 7L) / 8);
      Native.fill(zeros.memoryAddress(), zeros.capacity(), (byte) 0);
      buffers.addAll(Collections.nCopies(layout.bufferCount(), zeros));
      if (!shape.field().isNullable()) {
        buffers.set(0, allValid(count, workspace));
      }
    }
    int inner =
        layout == Layout.STRUCT
            ? count
            : layout == Layout.FIXED_LIST
                ? ArrowErrors.checkedCount((long) count * shape.width())
                : 0;
    return new Column(
        shape,
        count,
        buffers,
        shape.children().stream().map(child -> blank(child, inner, workspace)).toList());
  }

  /// The field of a shape's values, with no dictionary or runs at any level.
  public static Field plainField(Shape shape) {
    Shape values = shape;
    while (values.isIndirect()) {
      values = values.decoded();
    }
    Field own = shape.field();
    FieldType type =
        new FieldType(
            own.isNullable() || shape.isIndirect(), values.type(), null, own.getMetadata());
    return new Field(
        own.getName(), type, values.children().stream().map(Columns::plainField).toList());
  }

  /// The same values in the shape of its [#plainField]. It may share the column's memory.
  public static Column plain(Column column, Shape plain, Workspace workspace) {
    Copier.Piece values = Encodings.through(column, Selection.range(0, column.count()), workspace);
    Column decoded =
        column.shape().isIndirect()
            ? new Copier(workspace, Copier.Sharing.MEMORY)
                .select(values.column(), values.selection())
            : column;
    return new Column(
        plain,
        decoded.count(),
        decoded.buffers(),
        IntStream.range(0, plain.children().size())
            .mapToObj(i -> plain(decoded.child(i), plain.child(i), workspace))
            .toList());
  }

  /// A copy of the first rows of a column, in the shape of its [#plainField].
  public static Column plainCopy(Column column, int rows, Shape plain, Workspace workspace) {
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      Selection all = Selection.range(0, rows);
      Column own = new Copier(scratch, Copier.Sharing.MEMORY).select(column, all);
      return new Copier(workspace, Copier.Sharing.NOTHING).select(plain(own, plain, scratch), all);
    }
  }
}
