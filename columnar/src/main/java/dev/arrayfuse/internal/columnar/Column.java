package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// One vector's buffers, each long enough for `count` values. What they hold is checked only when
/// it is read. A column owns nothing: a vector or a [Workspace] must keep its buffers alive.
///
/// @param buffers as [Shape.Kind] lists them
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
}
