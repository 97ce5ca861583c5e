package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.math.BigInteger;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Collects a column value by value, in the memory that the column will have.
///
/// Every list and string has running 32-bit offsets, from which [#build] derives a rarer layout.
/// The field cannot be an indirect one.
public final class ColumnBuilder {
  private final Shape shape;
  private final Layout layout;
  private final int width;
  private final List<ColumnBuilder> children;
  private final GrowingBuffer starts;
  private final GrowingBuffer data;

  /// The validity as far as the last null, so that a value costs no bit.
  private final GrowingBuffer validity;

  private Workspace workspace;
  private int length;
  private int nullCount;

  public ColumnBuilder(Field field, Workspace workspace) {
    this(Shape.ofStored(field), workspace);
  }

  private ColumnBuilder(Shape shape, Workspace workspace) {
    if (shape.isIndirect()) {
      throw new MisfitException("an encoded column or a union cannot be rebuilt");
    }
    this.shape = shape;
    this.layout = shape.layout();
    this.width = shape.width();
    this.workspace = workspace;
    this.starts = new GrowingBuffer(workspace);
    this.data = new GrowingBuffer(workspace);
    this.validity = new GrowingBuffer(workspace);
    this.children =
        shape.children().stream().map(child -> new ColumnBuilder(child, workspace)).toList();
  }

  /// Begins the next column, in that workspace.
  public void restart(Workspace next) {
    workspace = next;
    length = 0;
    nullCount = 0;
    starts.restart(next);
    data.restart(next);
    validity.restart(next);
    children.forEach(child -> child.restart(next));
  }

  public Field field() {
    return shape.field();
  }

  public ArrowType type() {
    return shape.type();
  }

  public Layout layout() {
    return layout;
  }

  public Kind kind() {
    return shape.kind();
  }

  public boolean isUnsigned() {
    return shape.isUnsigned();
  }

  public int width() {
    return width;
  }

  public int length() {
    return length;
  }

  public List<ColumnBuilder> children() {
    return children;
  }

  public ColumnBuilder child(int index) {
    return children.get(index);
  }

  /// About how many bytes the built column will take.
  public long byteSize() {
    long size = starts.size() + data.size() + length / 8;
    for (ColumnBuilder child : children) {
      size += child.byteSize();
    }
    return layout == Layout.FIXED_LIST ? size + 8L * width * nullCount : size;
  }

  /// Adds a null, to a struct's children too. In a field that is not nullable it is a placeholder
  /// under a null parent, and is built as a zero or empty value.
  public void addNull() {
    switch (layout) {
      case STRUCT -> children.forEach(ColumnBuilder::addNull);
      case LIST, LIST_VIEW, FIXED_LIST -> addStart(child(0).length);
      case BYTES, BYTE_VIEWS -> addStart(data.size());
      case BITS -> putBit(data, false);
      default -> Native.fill(data.extend(width), width, (byte) 0);
    }
    addStruct(false);
  }

  /// Adds a struct whose fields the caller adds, also if it is null.
  public void addStruct(boolean valid) {
    if (!valid) {
      putBit(validity, false);
      nullCount++;
    }
    length++;
  }

  /// Sets the next value's bit. Any that were skipped are set.
  private void putBit(GrowingBuffer bits, boolean value) {
    while (8 * bits.size() <= length) {
      Native.putLong(bits.extend(Long.BYTES), -1);
    }
    Native.putBit(bits.address(), length, value);
  }

  private void addStart(long start) {
    Native.putInt(starts.extend(Integer.BYTES), (int) start);
  }

  /// Adds a list whose elements the caller adds to the child, from position `start` on.
  public void addList(int start, boolean valid) {
    addStart(start);
    addStruct(valid);
  }

  /// Adds the low bytes of the value to a column at most eight bytes wide, or a boolean as 0 or 1.
  public void addBits(long value) {
    if (layout == Layout.BITS) {
      putBit(data, value != 0);
    } else {
      Column.putInteger(data.extend(width), width, 0, value);
    }
    length++;
  }

  /// Adds a decimal's unscaled value, which must fit.
  public void addUnscaled(long value) {
    long at = data.extend(width);
    Column.putInteger(at, Math.min(width, Long.BYTES), 0, value);
    for (int written = Long.BYTES; written < width; written += Long.BYTES) {
      Native.putLong(at + written, value >> 63);
    }
    length++;
  }

  /// Adds a decimal's unscaled value, which must fit.
  public void addUnscaled(BigInteger value) {
    long at = data.extend(width);
    for (int i = 0; i < width; i += Integer.BYTES) {
      Native.putInt(at + i, value.shiftRight(8 * i).intValue());
    }
    length++;
  }

  /// Adds a string, a binary, or the bytes of one fixed-width value.
  public void addBytes(byte[] bytes, int offset, int size) {
    Bytes.write(bytes, offset, size, addRoom(size));
  }

  /// The same for bytes that the caller writes to the address that it is given.
  public long addRoom(int size) {
    if (layout != Layout.FIXED) {
      addStart(data.size());
    } else if (size != width) {
      throw new MisfitException("it has " + size + " bytes, not " + width);
    }
    length++;
    return data.extend(size);
  }

  public void addBytes(byte[] bytes) {
    addBytes(bytes, 0, bytes.length);
  }

  private int start(long row) {
    if (row < length) {
      return Native.getInt(starts.address() + 4 * row);
    }
    return layout.isList() ? child(0).length : (int) data.size();
  }

  /// The column of the values so far. No more can be added before [#restart].
  public Column build() {
    if (layout == Layout.NULL) {
      return new Column(shape, length, List.of(), List.of());
    }
    ArrowBuf valid = Columns.allValid(length, workspace);
    if (shape.field().isNullable() || layout.isList()) {
      Bits.copy(
          validity.address(), 0, valid.memoryAddress(), 0, Math.min(length, 8 * validity.size()));
    }
    if (layout.isList()) {
      return Lists.of(shape, length, valid, offsets(), child(0).build(), workspace);
    }
    if (children.stream().anyMatch(child -> child.length != length)) {
      throw new MisfitException("the fields of `" + field().getName() + "` differ in length");
    }
    List<ArrowBuf> buffers =
        switch (layout) {
          case BITS, FIXED -> List.of(valid, data.filled());
          case BYTES ->
              List.of(valid, Lists.widened(offsets(), length, width, workspace), data.filled());
          case BYTE_VIEWS -> List.of(valid, views(), data.filled());
          default -> List.of(valid);
        };
    return new Column(shape, length, buffers, children.stream().map(ColumnBuilder::build).toList());
  }

  private ArrowBuf offsets() {
    addStart(start(length));
    return starts.filled();
  }

  private ArrowBuf views() {
    ArrowBuf views = workspace.allocate((long) length * width);
    Native.fill(views.memoryAddress(), views.capacity(), (byte) 0);
    for (long row = 0; row < length; row++) {
      long view = views.memoryAddress() + row * width;
      int size = start(row + 1) - start(row);
      boolean isInline = size <= IndirectCopier.INLINE_BYTES;
      Native.putInt(view, size);
      Native.copy(data.address() + start(row), view + 4, isInline ? size : 4);
      if (!isInline) {
        Native.putInt(view + 12, start(row));
      }
    }
    return views;
  }

  /// Drops the values so far, and keeps their memory.
  public void clear() {
    length = 0;
    nullCount = 0;
    starts.truncate(0);
    data.truncate(0);
    validity.truncate(0);
    children.forEach(ColumnBuilder::clear);
  }
}
