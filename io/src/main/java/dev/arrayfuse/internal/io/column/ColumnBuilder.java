package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.io.Bytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.Field;

/// Collects a column on the heap, and copies it to Arrow buffers of the exact size.
///
/// While it is built, every list and string has 32-bit start offsets, and a boolean takes a byte.
/// The field's own layout, which cannot be an indirect one, is made by [#build].
public final class ColumnBuilder extends Typed {
  private final List<ColumnBuilder> children;
  private final BitSet nulls = new BitSet();
  private final Bytes starts = new Bytes();
  private final Bytes data = new Bytes();
  private int length;
  private int nullCount;

  public ColumnBuilder(Field field) {
    super(field);
    if (layout.isIndirect()) {
      throw new MisfitException("a " + layout + " column cannot be rebuilt");
    }
    this.children = field.getChildren().stream().map(ColumnBuilder::new).toList();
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
    long size = (long) starts.size() + data.size() + length / 8;
    for (ColumnBuilder child : children) {
      size += child.byteSize();
    }
    if (layout == Layout.FIXED_LIST) {
      size += 8L * width * nullCount;
    }
    return size;
  }

  /// Adds a null, to a struct's children too. In a field that is not nullable it is a placeholder
  /// under a null parent, and is built as a zero or empty value.
  public void addNull() {
    if (layout == Layout.STRUCT) {
      children.forEach(ColumnBuilder::addNull);
    } else if (layout.isList()) {
      starts.writeInt(children.getFirst().length);
    } else if (layout.isBytes()) {
      starts.writeInt(data.size());
    } else {
      data.writeZeros(width);
    }
    addStruct(false);
  }

  /// Adds a struct whose fields the caller adds, also if it is null.
  public void addStruct(boolean valid) {
    if (!valid) {
      nulls.set(length);
      nullCount++;
    }
    length++;
  }

  /// Adds a list whose elements the caller adds to the child, from position `start` on.
  public void addList(int start, boolean valid) {
    starts.writeInt(start);
    addStruct(valid);
  }

  /// Adds the low bytes of the value to a column at most eight bytes wide, or a boolean as 0 or 1.
  public void addBits(long value) {
    data.writeInteger(value, width);
    length++;
  }

  /// Adds a decimal's unscaled value, which must fit.
  public void addUnscaled(long value) {
    for (int written = 0; written < width; written += Long.BYTES) {
      data.writeLong(written == 0 ? value : value >> 63);
    }
    length++;
  }

  /// Adds a decimal's unscaled value, which must fit.
  public void addUnscaled(BigInteger value) {
    byte[] bigEndian = value.toByteArray();
    for (int i = 1; i <= width; i++) {
      data.write(i <= bigEndian.length ? bigEndian[bigEndian.length - i] : value.signum() >> 1);
    }
    length++;
  }

  /// Adds a string, a binary, or the bytes of one fixed-width value.
  public void addBytes(byte[] bytes, int offset, int size) {
    if (layout != Layout.FIXED) {
      starts.writeInt(data.size());
    } else if (size != width) {
      throw new MisfitException("it has " + size + " bytes, not " + width);
    }
    data.write(bytes, offset, size);
    length++;
  }

  public void addBytes(byte[] bytes) {
    addBytes(bytes, 0, bytes.length);
  }

  /// Adds fixed-width values that lie side by side.
  public void addPacked(byte[] bytes, int offset, int count) {
    data.write(bytes, offset, count * width);
    length += count;
  }

  /// Adds `count` rows of a builder of the same type, none of them null.
  public void addRows(ColumnBuilder source, int[] rows, int count) {
    if (layout != Layout.FIXED || (width != 4 && width != 8)) {
      for (int i = 0; i < count; i++) {
        addRow(source, rows[i]);
      }
      return;
    }
    int offset = data.extend((long) count * width);
    byte[] in = source.data.array();
    byte[] out = data.array();
    if (width == 4) {
      for (int i = 0; i < count; i++) {
        Bytes.setInt(out, offset + 4 * i, Bytes.intAt(in, 4 * rows[i]));
      }
    } else {
      for (int i = 0; i < count; i++) {
        Bytes.setLong(out, offset + 8 * i, Bytes.longAt(in, 8 * rows[i]));
      }
    }
    length += count;
  }

  /// Adds a row of a builder of the same type.
  public void addRow(ColumnBuilder source, int row) {
    if (source.nulls.get(row)) {
      addNull();
    } else if (layout == Layout.STRUCT) {
      addStruct(true);
      for (int i = 0; i < children.size(); i++) {
        child(i).addRow(source.child(i), row);
      }
    } else if (layout.isList()) {
      addList(child(0).length, true);
      for (int element = source.start(row); element < source.start(row + 1); element++) {
        child(0).addRow(source.child(0), element);
      }
    } else if (layout.isBytes()) {
      addBytes(source.data.array(), source.start(row), source.start(row + 1) - source.start(row));
    } else {
      addPacked(source.data.array(), row * width, 1);
    }
  }

  private int start(int row) {
    if (row < length) {
      return Bytes.intAt(starts.array(), 4 * row);
    }
    return layout.isList() ? child(0).length : data.size();
  }

  public void clear() {
    length = 0;
    nullCount = 0;
    nulls.clear();
    starts.clear();
    data.clear();
    children.forEach(ColumnBuilder::clear);
  }

  /// The rows so far, which the builder keeps.
  public Column build(BufferScope scope) {
    if (layout == Layout.NULL) {
      return new Column(field, length, 0, List.of(), List.of());
    }
    int builtNulls = field.isNullable() ? nullCount : 0;
    List<ArrowBuf> buffers = new ArrayList<>();
    buffers.add(builtNulls == 0 ? scope.allocate(0) : validity(scope));
    switch (layout) {
      case BITS -> buffers.add(packedBooleans(scope));
      case LIST, LARGE_LIST, BYTES, LARGE_BYTES -> buffers.add(offsets(length + 1, scope));
      case LIST_VIEW, LARGE_LIST_VIEW ->
          buffers.addAll(List.of(offsets(length, scope), sizes(scope)));
      case BYTES_VIEW -> buffers.add(views(scope));
      default -> {}
    }
    if (layout == Layout.FIXED || layout.isBytes()) {
      buffers.add(scope.copyOf(data.array(), data.size()));
    }
    List<ColumnBuilder> parts = layout == Layout.FIXED_LIST ? List.of(paddedElements()) : children;
    List<Column> built = new ArrayList<>();
    for (ColumnBuilder part : parts) {
      if (layout == Layout.STRUCT && part.length != length) {
        throw new MisfitException("the fields of `" + field.getName() + "` differ in length");
      }
      built.add(part.build(scope));
    }
    return new Column(field, length, builtNulls, buffers, built);
  }

  private ArrowBuf validity(BufferScope scope) {
    BitSet valid = new BitSet(length);
    valid.set(0, length);
    valid.andNot(nulls);
    return bitmap(valid, scope);
  }

  private ArrowBuf packedBooleans(BufferScope scope) {
    BitSet bits = new BitSet(length);
    for (int row = 0; row < length; row++) {
      bits.set(row, data.array()[row] != 0);
    }
    return bitmap(bits, scope);
  }

  private ArrowBuf bitmap(BitSet bits, BufferScope scope) {
    int size = Math.ceilDiv(length, 8);
    return scope.copyOf(Arrays.copyOf(bits.toByteArray(), size), size);
  }

  private ArrowBuf offsets(int count, BufferScope scope) {
    Bytes offsets = new Bytes();
    for (int row = 0; row < count; row++) {
      offsets.writeInteger(start(row), width);
    }
    return scope.copyOf(offsets.array(), offsets.size());
  }

  private ArrowBuf sizes(BufferScope scope) {
    Bytes sizes = new Bytes();
    for (int row = 0; row < length; row++) {
      sizes.writeInteger(start(row + 1) - start(row), width);
    }
    return scope.copyOf(sizes.array(), sizes.size());
  }

  private ArrowBuf views(BufferScope scope) {
    Bytes views = new Bytes();
    for (int row = 0; row < length; row++) {
      writeView(data, start(row), start(row + 1) - start(row), views);
    }
    return scope.copyOf(views.array(), views.size());
  }

  /// Writes the view of a value that lies in the first data buffer.
  public static void writeView(Bytes data, int offset, int size, Bytes views) {
    views.writeInt(size);
    if (size <= Layout.INLINE_BYTES) {
      views.write(data.array(), offset, size);
      views.writeZeros(Layout.INLINE_BYTES - size);
    } else {
      views.write(data.array(), offset, 4);
      views.writeInt(0);
      views.writeInt(offset);
    }
  }

  /// A fixed-size list has elements under its null rows too.
  private ColumnBuilder paddedElements() {
    ColumnBuilder elements = child(0);
    ColumnBuilder padded = nulls.isEmpty() ? elements : new ColumnBuilder(elements.field);
    for (int row = 0; row < length; row++) {
      boolean isNull = nulls.get(row);
      int size = start(row + 1) - start(row);
      if (!isNull && size != width) {
        throw new MisfitException(
            "a list in `" + field.getName() + "` has " + size + " elements, not " + width);
      }
      for (int i = 0; i < width && !nulls.isEmpty(); i++) {
        if (isNull) {
          padded.addNull();
        } else {
          padded.addRow(elements, start(row) + i);
        }
      }
    }
    return padded;
  }
}
