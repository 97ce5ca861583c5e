package dev.arrayfuse.internal.columnar.memory;

import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.util.MemoryUtil;

/// Reads and writes by address, with no bounds. Callers pass only addresses inside buffers that
/// were checked.
public final class Native {
  /// All of memory. Being a constant, it lets the JIT compiler drop the checks of a segment's
  /// bounds and lifetime.
  public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /// What [#bounded] keeps of an address.
  public static final long ADDRESS_MASK = Long.MAX_VALUE >>> 1;

  private Native() {}

  /// Changes no address, but proves to the JIT compiler that it is not negative and that adding an
  /// `int` cannot overflow, so that it drops the bounds checks of a loop.
  public static long bounded(long address) {
    return address & ADDRESS_MASK;
  }

  public static byte getByte(long address) {
    return MemoryUtil.getByte(address);
  }

  public static void putByte(long address, byte value) {
    MemoryUtil.putByte(address, value);
  }

  public static short getShort(long address) {
    return MemoryUtil.getShort(address);
  }

  public static void putShort(long address, short value) {
    MemoryUtil.putShort(address, value);
  }

  public static int getInt(long address) {
    return MemoryUtil.getInt(address);
  }

  public static void putInt(long address, int value) {
    MemoryUtil.putInt(address, value);
  }

  public static long getLong(long address) {
    return MemoryUtil.getLong(address);
  }

  public static void putLong(long address, long value) {
    MemoryUtil.putLong(address, value);
  }

  public static float getFloat(long address) {
    return Float.intBitsToFloat(getInt(address));
  }

  public static void putFloat(long address, float value) {
    putInt(address, Float.floatToRawIntBits(value));
  }

  public static double getDouble(long address) {
    return Double.longBitsToDouble(getLong(address));
  }

  public static void putDouble(long address, double value) {
    putLong(address, Double.doubleToRawLongBits(value));
  }

  public static boolean getBit(long address, long index) {
    return (getByte(address + (index >>> 3)) >>> (index & 7) & 1) != 0;
  }

  public static void putBit(long address, long index, boolean value) {
    long at = address + (index >>> 3);
    int shift = (int) index & 7;
    putByte(at, (byte) ((getByte(at) & ~(1 << shift)) | (value ? 1 : 0) << shift));
  }

  /// The ranges may overlap.
  public static void copy(long from, long to, long bytes) {
    MemoryUtil.copyMemory(from, to, bytes);
  }

  public static void fill(long address, long bytes, byte value) {
    MemoryUtil.setMemory(address, bytes, value);
  }
}
