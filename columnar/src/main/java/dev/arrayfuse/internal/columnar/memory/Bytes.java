package dev.arrayfuse.internal.columnar.memory;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Runs of bytes in native memory, which are mostly short.
public final class Bytes {
  /// Below this many bytes, a loop beats the call that copies in bulk.
  private static final int SHORT_RUN = 64;

  private static final int AHEAD = 32;

  /// No system maps memory in smaller pieces.
  public static final int PAGE = 4096;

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

  /// As [#copy], for runs that are written one after the other up to `end`. It may write garbage
  /// past this one, which spares the branches on its length that no processor could predict.
  public static void copyAhead(long source, long target, long bytes, long end) {
    // It reads past the run only within the page of its first byte.
    if (bytes <= AHEAD && end - target >= AHEAD && (source & (PAGE - 1)) <= PAGE - AHEAD) {
      // An empty run may have any address.
      long from = Native.bounded(bytes == 0 ? target : source);
      long to = Native.bounded(target);
      Native.putLong(to, Native.getLong(from));
      Native.putLong(to + 8, Native.getLong(from + 8));
      Native.putLong(to + 16, Native.getLong(from + 16));
      Native.putLong(to + 24, Native.getLong(from + 24));
    } else if (bytes > 0) {
      copy(source, target, bytes);
    }
  }
}
