package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Bits;
import java.util.function.IntConsumer;

/// Reads Arrow's validity bits as Spark's null bits, which are their opposite.
final class NullBits {
  private NullBits() {}

  /// The null bits of up to 64 values, of `left` that begin at `from`.
  static long word(long validity, int from, int left) {
    int count = Math.min(Long.SIZE, left);
    return ~Bits.read(validity, from, count) & Bits.lowMask(count);
  }

  /// Gives the index of each null, counted from `from`.
  static void forEach(long validity, int from, int length, IntConsumer action) {
    for (int done = 0; done < length; done += Long.SIZE) {
      for (long word = word(validity, from + done, length - done); word != 0; word &= word - 1) {
        action.accept(done + Long.numberOfTrailingZeros(word));
      }
    }
  }
}
