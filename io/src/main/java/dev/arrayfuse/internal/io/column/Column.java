package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.io.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// A borrowed Arrow array of any layout, with bounds-checked access to its rows. The one child of a
/// dictionary-encoded column is its dictionary.
public final class Column extends Typed {
  private final boolean unsigned;
  private final int length;
  private final int nullCount;
  private final List<ArrowBuf> buffers;
  private final List<Column> children;

  public Column(
      Field field, int length, int nullCount, List<ArrowBuf> buffers, List<Column> children) {
    super(field);
    this.unsigned =
        Kind.isUnsigned(layout == Layout.DICTIONARY ? field.getDictionary().getIndexType() : type);
    this.length = length;
    this.nullCount = nullCount;
    this.buffers = List.copyOf(buffers);
    this.children = List.copyOf(children);
  }

  public int length() {
    return length;
  }

  /// The number of rows that the validity bitmap marks as null.
  public int nullCount() {
    return nullCount;
  }

  public List<ArrowBuf> buffers() {
    return buffers;
  }

  public List<Column> children() {
    return children;
  }

  public Column child(int index) {
    return children.get(index);
  }

  /// Whether this column marks the row as null. An indirect row may also point at a null.
  public boolean isNull(int row) {
    return layout == Layout.NULL || (nullCount > 0 && !bit(0, row));
  }

  /// Whether the row's value is in [#target], at [#targetRow].
  public boolean pointsElsewhere(int row) {
    return layout.isIndirect() && !isNull(row);
  }

  public Column target(int row) {
    return layout.isUnion() ? children.get(unionMember(row)) : children.getLast();
  }

  public int targetRow(int row) {
    return switch (layout) {
      case DICTIONARY -> Math.toIntExact(integer(row));
      case DENSE_UNION -> buffers.get(1).getInt(4L * row);
      case RUN_END -> run(row);
      default -> row;
    };
  }

  /// The position of the child that holds a union's row, or -1 for a type id that it lacks.
  public int unionMember(int row) {
    int id = buffers.getFirst().getByte(row);
    int[] ids = ((ArrowType.Union) type).getTypeIds();
    for (int member = 0; member < children.size(); member++) {
      if (id == (ids == null || ids.length == 0 ? member : ids[member])) {
        return member;
      }
    }
    return -1;
  }

  private int run(int row) {
    Column ends = children.getFirst();
    int low = 0;
    int high = ends.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ends.integer(middle) > row) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  public boolean bool(int row) {
    return bit(1, row);
  }

  private boolean bit(int buffer, int row) {
    return (buffers.get(buffer).getByte(row >>> 3) >> (row & 7) & 1) != 0;
  }

  /// A value of up to eight bytes, a dictionary index or an offset. An unsigned 64-bit value may
  /// come out negative.
  public long integer(int row) {
    return integer(1, row);
  }

  /// Entry `row` of a buffer whose entries have this column's width.
  public long integer(int buffer, int row) {
    ArrowBuf values = buffers.get(buffer);
    return switch (width) {
      case 1 -> unsigned ? values.getByte(row) & 0xffL : values.getByte(row);
      case 2 -> unsigned ? values.getShort(2L * row) & 0xffffL : values.getShort(2L * row);
      case 4 -> unsigned ? values.getInt(4L * row) & 0xffffffffL : values.getInt(4L * row);
      default -> values.getLong(8L * row);
    };
  }

  public boolean isUnsigned() {
    return unsigned;
  }

  public double real(int row) {
    ArrowBuf values = buffers.get(1);
    return switch (width) {
      case 2 -> Float.float16ToFloat(values.getShort(2L * row));
      case 4 -> values.getFloat(4L * row);
      default -> values.getDouble(8L * row);
    };
  }

  public BigDecimal decimal(int row) {
    byte[] bigEndian = new byte[width];
    for (int i = 0; i < width; i++) {
      bigEndian[width - 1 - i] = buffers.get(1).getByte((long) row * width + i);
    }
    return new BigDecimal(new BigInteger(bigEndian), ((ArrowType.Decimal) type).getScale());
  }

  /// A copy of a string, a binary or a fixed-width value.
  public byte[] bytes(int row) {
    ArrowBuf data = buffers.get(1);
    long offset = (long) row * width;
    int size = width;
    if (layout == Layout.BYTES_VIEW) {
      size = data.getInt(offset);
      if (size <= Layout.INLINE_BYTES) {
        offset += 4;
      } else {
        int buffer = data.getInt(offset + 8);
        offset = data.getInt(offset + 12);
        data = buffers.get(2 + buffer);
      }
    } else if (layout != Layout.FIXED) {
      offset = integer(row);
      size = Math.toIntExact(integer(row + 1) - offset);
      data = buffers.get(2);
    }
    byte[] bytes = new byte[size];
    if (size > 0) {
      data.getBytes(offset, bytes);
    }
    return bytes;
  }

  /// Where a list's elements start in the child.
  public int start(int row) {
    return layout == Layout.FIXED_LIST ? row * width : Math.toIntExact(integer(row));
  }

  /// Where they end.
  public int end(int row) {
    boolean view = layout == Layout.LIST_VIEW || layout == Layout.LARGE_LIST_VIEW;
    return view ? Math.toIntExact(integer(row) + integer(2, row)) : start(row + 1);
  }

  /// Writes bytes that are equal for two rows of this type just when their values are.
  public void writeKey(int row, Bytes key) {
    key.write(isNull(row) ? 0 : 1);
    if (isNull(row)) {
      return;
    }
    if (layout.isIndirect()) {
      key.write(layout.isUnion() ? unionMember(row) : 0);
      target(row).writeKey(targetRow(row), key);
    } else if (layout.isList()) {
      key.writeInt(end(row) - start(row));
      for (int element = start(row); element < end(row); element++) {
        child(0).writeKey(element, key);
      }
    } else if (layout == Layout.STRUCT) {
      children.forEach(child -> child.writeKey(row, key));
    } else if (layout == Layout.BITS) {
      key.write(bool(row) ? 1 : 0);
    } else {
      byte[] bytes = bytes(row);
      key.writeInt(bytes.length);
      key.write(bytes);
    }
  }
}
