package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.stream.LongStream;

/// Booleans, which are bits in Arrow and bytes in Spark.
final class BooleanWriter extends ValueWriter {
  /// For each eight bits, their eight bytes.
  private static final long[] SPREAD =
      LongStream.range(0, 256).map(bits -> Long.expand(bits, 0x0101010101010101L)).toArray();

  @Override
  long write(int index, RowBytes out, int holder) {
    return Native.getBit(data(), index) ? 1 : 0;
  }

  @Override
  int width() {
    return 1;
  }

  @Override
  void writeElements(int from, int length, RowBytes out, int array, int at) {
    for (int done = 0; done < length; done += Long.SIZE) {
      int count = Math.min(Long.SIZE, length - done);
      long bits = Bits.read(data(), (long) from + done, count);
      for (int bit = 0; bit < count; bit += Byte.SIZE) {
        out.putLong(at + done + bit, SPREAD[(int) (bits >>> bit) & 0xFF]);
      }
    }
    clearNulls(from, length, out, at);
  }
}
