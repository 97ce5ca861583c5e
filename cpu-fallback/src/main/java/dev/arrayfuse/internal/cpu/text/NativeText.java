package dev.arrayfuse.internal.cpu.text;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.TextView;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/// A view that moves from string to string. It checks every offset, so a slip in a string function
/// is an exception and never a crash.
public final class NativeText extends TextView {

  private long address;
  private int length;

  public NativeText moveTo(long newAddress, int newLength) {
    address = newAddress;
    length = newLength;
    return this;
  }

  public long address() {
    return address;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public byte byteAt(int offset) {
    return Native.getByte(Native.bounded(address) + Objects.checkIndex(offset, length));
  }

  /// It loads past the string's end where that stays on the page, which spares a branch that no
  /// processor could predict.
  @Override
  public long wordAt(int offset) {
    if (offset < 0 || offset >= length) {
      return 0;
    }
    long at = Native.bounded(address + offset);
    int count = Math.min(length - offset, Long.BYTES);
    return (at & (Bytes.PAGE - 1)) <= Bytes.PAGE - Long.BYTES
        ? Native.getLong(at) & -1L >>> -(Byte.SIZE * count)
        : byteByByte(at, count);
  }

  private static long byteByByte(long at, int count) {
    long word = 0;
    for (int i = count - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (Native.getByte(at + i) & 0xFF);
    }
    return word;
  }

  @Override
  public void copyTo(int start, int end, byte[] target, int offset) {
    Objects.checkFromToIndex(start, end, length);
    MemorySegment.copy(
        Native.ALL, ValueLayout.JAVA_BYTE, address + start, target, offset, end - start);
  }
}
