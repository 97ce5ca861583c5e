package dev.arrayfuse.internal.columnar.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Runs of bytes in native memory, which are mostly short.
public final class Bytes {
  /// Below this many bytes, a loop beats the call that copies in bulk.
  private static final int SHORT_RUN = 64;

  private Bytes() {}

  public static byte[] read(long address, int length) {
    byte[] bytes = new byte[length];
    read(address, bytes, length);
    return bytes;
  }

  /// Fills the start of an array.
  public static void read(long address, byte[] target, int length) {
    MemorySegment.copy(Native.ALL, ValueLayout.JAVA_BYTE, address, target, 0, length);
  }

  public static void write(byte[] bytes, long address) {
    write(bytes, 0, bytes.length, address);
  }

  public static void write(byte[] bytes, int offset, int length, long address) {
    MemorySegment.copy(bytes, offset, Native.ALL, ValueLayout.JAVA_BYTE, address, length);
  }

  /// The ranges must not overlap.
  public static void copy(long source, long target, long bytes) {
    if (bytes >= 4 && bytes <= 16) {
      // Four moves that overlap cover any such length, with no branch to mispredict.
      long step = bytes >> 3 << 2;
      long last = bytes - 4;
      Native.putInt(target, Native.getInt(source));
      Native.putInt(target + step, Native.getInt(source + step));
      Native.putInt(target + last - step, Native.getInt(source + last - step));
      Native.putInt(target + last, Native.getInt(source + last));
    } else if (bytes > 16 && bytes < SHORT_RUN) {
      for (long at = 0; at < bytes - 8; at += 8) {
        Native.putLong(target + at, Native.getLong(source + at));
      }
      Native.putLong(target + bytes - 8, Native.getLong(source + bytes - 8));
    } else {
      Native.copy(source, target, bytes);
    }
  }
}
