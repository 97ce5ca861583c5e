package dev.arrayfuse.internal.io;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.memory.OutOfMemoryException;

/// A growable, little-endian byte array. It is on the heap, so a failure has nothing to free.
public final class Bytes extends OutputStream {
  private static final int MAX_SIZE = Integer.MAX_VALUE - 16;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] array = new byte[0];
  private int size;

  public static int intAt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static long longAt(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void setInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  public static void setLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  /// The backing array, which growing replaces.
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  /// Adds `count` bytes for the caller to fill in, and returns the offset of the first.
  public int extend(long count) {
    int offset = size;
    if (count > array.length - offset) {
      grow(offset + count);
    }
    size = offset + (int) count;
    return offset;
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw new OutOfMemoryException("one column of a batch needs more than 2 GiB");
    }
    array = Arrays.copyOf(array, Math.clamp(2L * array.length + 64, (int) needed, MAX_SIZE));
  }

  @Override
  public void write(int value) {
    int offset = extend(1);
    array[offset] = (byte) value;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int count) {
    int offset = extend(count);
    System.arraycopy(bytes, from, array, offset, count);
  }

  public void writeInt(int value) {
    int offset = extend(Integer.BYTES);
    setInt(array, offset, value);
  }

  public void writeLong(long value) {
    int offset = extend(Long.BYTES);
    setLong(array, offset, value);
  }

  /// Writes the low `width` bytes of the value, for a width of at most 8.
  public void writeInteger(long value, int width) {
    writeLong(value);
    size -= Long.BYTES - width;
  }

  /// A view of the bytes so far.
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(array, 0, size);
  }
}
