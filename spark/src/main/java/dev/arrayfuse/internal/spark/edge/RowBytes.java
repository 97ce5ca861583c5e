package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/// The bytes of the row that is being written. Spark compares and hashes nested values by their
/// bytes, so every bit of padding must be cleared.
final class RowBytes {
  private static final long BASE = Platform.BYTE_ARRAY_OFFSET;
  private static final int LARGEST = ByteArrayMethods.MAX_ROUNDED_ARRAY_LENGTH;

  private static final int SHORT_TEXT = 64;

  private byte[] bytes = new byte[1024];
  private int size;

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /// Adds whole words with room for that many bytes. Only the last is cleared.
  ///
  /// @return where they start
  int claim(long length) {
    int start = size;
    long end = start + UnsafeLayout.padded(length);
    if (end > bytes.length) {
      grow(end);
    }
    size = (int) end;
    if (length > 0) {
      putLong(size - Long.BYTES, 0);
    }
    return start;
  }

  /// Adds the null bits, cleared, and the words of a row or struct.
  int claimFields(int fields) {
    int nullBytes = UnsafeLayout.nullBytes(fields);
    int start = claim(nullBytes + (long) Long.BYTES * fields);
    clearWords(start, nullBytes);
    return start;
  }

  private void grow(long needed) {
    if (needed > LARGEST) {
      throw new IllegalArgumentException(
          "A row needs " + needed + " bytes, and Spark allows " + LARGEST + ".");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(2 * needed, LARGEST));
  }

  void putLong(int at, long word) {
    Platform.putLong(bytes, BASE + at, word);
  }

  void putByte(int at, byte value) {
    bytes[at] = value;
  }

  void clearWords(int at, int length) {
    for (int done = 0; done < length; done += Long.BYTES) {
      putLong(at + done, 0);
    }
  }

  void clearBytes(int at, int length) {
    Arrays.fill(bytes, at, at + length, (byte) 0);
  }

  void setBit(int at, int index) {
    bytes[at + (index >>> 3)] |= (byte) (1 << (index & 7));
  }

  void copy(long address, int at, long length) {
    Platform.copyMemory(null, address, bytes, BASE + at, length);
  }

  /// Adds a string, and returns where it starts. A short one costs less word by word.
  int append(long address, int length) {
    int start = claim(length);
    if (length < Long.BYTES || length > SHORT_TEXT) {
      copy(address, start, length);
      return start;
    }
    int last = length - Long.BYTES;
    for (int done = 0; done < last; done += Long.BYTES) {
      putLong(start + done, Native.getLong(address + done));
    }
    putLong(start + last, Native.getLong(address + last));
    return start;
  }

  void show(UnsafeRow row) {
    row.pointTo(bytes, size);
  }
}
