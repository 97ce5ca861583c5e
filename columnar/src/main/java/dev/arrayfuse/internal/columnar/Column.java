package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// One vector's buffers, each long enough for `count` values. What they hold is checked only when
/// it is read through a [View] or a [Copier]; the methods here that take a row need a column that
/// has passed [Pointers#check]. A column owns nothing: a vector or a [Workspace] must keep its
/// buffers alive.
///
/// @param buffers as [Layout] lists them
/// @param dictionary the values that the indexes stand for, if they were asked for
public record Column(
    Shape shape,
    int count,
    List<ArrowBuf> buffers,
    List<Column> children,
    @Nullable Column dictionary) {

  public Column(Shape shape, int count, List<ArrowBuf> buffers, List<Column> children) {
    this(shape, count, buffers, children, null);
  }

  public Column child(int index) {
    return children.get(index);
  }

  public Field field() {
    return shape.field();
  }

  public ArrowType type() {
    return shape.type();
  }

  public Kind kind() {
    return shape.kind();
  }

  public int width() {
    return shape.width();
  }

  /// Whether this column marks the row as null. An indirect row may also point at a null.
  public boolean isNull(int row) {
    Layout layout = shape.layout();
    if (layout.hasValidity()) {
      return !Native.getBit(address(0), row);
    }
    return layout.isUnion() ? unionMember(row) < 0 : layout == Layout.NULL;
  }

  /// How many rows its validity marks as null.
  public int nullCount() {
    return shape.layout().hasValidity() ? count - (int) Bits.count(address(0), 0, count) : 0;
  }

  /// Whether the row's value is in [#target], at [#targetRow].
  public boolean pointsElsewhere(int row) {
    return shape.isIndirect() && !isNull(row);
  }

  public Column target(int row) {
    return dictionary != null ? dictionary : child(shape.layout().isUnion() ? unionMember(row) : 1);
  }

  public int targetRow(int row) {
    return switch (shape.layout()) {
      case FIXED -> (int) integer(row);
      case DENSE_UNION -> Native.getInt(address(1) + 4L * row);
      case RUNS -> Encodings.firstEndAfter(child(0), row);
      default -> row;
    };
  }

  /// The child that holds a union's row, or -1 for a type that it lacks: Arrow Java's null.
  public int unionMember(int row) {
    int id = Native.getByte(address(0) + row);
    int member = children.size() - 1;
    while (member >= 0 && shape.typeId(member) != id) {
      member--;
    }
    return member;
  }

  public boolean bool(int row) {
    return Native.getBit(address(1), row);
  }

  /// A value of up to eight bytes, an index or an offset. An unsigned one of eight may be negative.
  public long integer(int row) {
    long value = integer(address(1), width(), row);
    return shape.isUnsigned() ? value & Bits.lowMask(8 * width()) : value;
  }

  public double real(int row) {
    long at = address(1) + (long) row * width();
    return switch (width()) {
      case 2 -> Float.float16ToFloat(Native.getShort(at));
      case 4 -> Native.getFloat(at);
      default -> Native.getDouble(at);
    };
  }

  public BigDecimal decimal(int row) {
    byte[] bigEndian = new byte[width()];
    for (int i = 0; i < bigEndian.length; i++) {
      bigEndian[i] = Native.getByte(address(1) + (row + 1L) * width() - 1 - i);
    }
    return new BigDecimal(new BigInteger(bigEndian), ((ArrowType.Decimal) type()).getScale());
  }

  /// A copy of a string, a binary or a fixed-width value.
  public byte[] bytes(int row) {
    long at = address(1) + (long) row * width();
    return switch (shape.layout()) {
      case BYTES ->
          Bytes.read(address(2) + integer(row), Math.toIntExact(integer(row + 1) - integer(row)));
      case BYTE_VIEWS -> Bytes.read(IndirectCopier.viewedBytes(this, at), Native.getInt(at));
      default -> Bytes.read(at, width());
    };
  }

  /// Where a list's elements start in the child.
  public int start(int row) {
    return shape.layout() == Layout.FIXED_LIST ? row * width() : (int) integer(row);
  }

  /// Where they end.
  public int end(int row) {
    boolean isView = shape.layout() == Layout.LIST_VIEW;
    return isView ? start(row) + (int) integer(address(2), width(), row) : start(row + 1);
  }

  /// Keeps every buffer alive, the dictionaries' too, until the workspace is closed.
  public void retainIn(Workspace workspace) {
    buffers.forEach(workspace::retain);
    children.forEach(child -> child.retainIn(workspace));
    if (dictionary != null) {
      dictionary.retainIn(workspace);
    }
  }

  /// Whether the two are the very same memory.
  public boolean isSameAs(Column other) {
    if (count != other.count || buffers.size() != other.buffers.size()) {
      return false;
    }
    for (int i = 0; i < buffers.size(); i++) {
      if (address(i) != other.address(i)) {
        return false;
      }
    }
    for (int i = 0; i < children.size(); i++) {
      if (!child(i).isSameAs(other.child(i))) {
        return false;
      }
    }
    return true;
  }

  public long address(int buffer) {
    return buffers.get(buffer).memoryAddress();
  }

  /// Reads a signed integer of 1, 2, 4 or 8 bytes.
  public static long integer(long address, int width, long index) {
    return switch (width) {
      case 4 -> Native.getInt(address + 4 * index);
      case 8 -> Native.getLong(address + 8 * index);
      case 2 -> Native.getShort(address + 2 * index);
      default -> Native.getByte(address + index);
    };
  }

  public static void putInteger(long address, int width, long index, long value) {
    switch (width) {
      case 4 -> Native.putInt(address + 4 * index, (int) value);
      case 8 -> Native.putLong(address + 8 * index, value);
      case 2 -> Native.putShort(address + 2 * index, (short) value);
      default -> Native.putByte(address + index, (byte) value);
    }
  }

  /// Whether both have the very same dictionaries, by their ids.
  public static boolean areSame(Map<Long, Column> left, Map<Long, Column> right) {
    return left.keySet().equals(right.keySet())
        && left.entrySet().stream()
            .allMatch(
                entry ->
                    entry.getValue().isSameAs(Objects.requireNonNull(right.get(entry.getKey()))));
  }
}
