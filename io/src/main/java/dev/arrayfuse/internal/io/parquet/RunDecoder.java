package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import java.util.Arrays;

/// Decodes, in bulk, the mix of runs and bit-packed groups that levels and dictionary indexes use.
final class RunDecoder {
  private static final String TOO_SHORT = "a page's levels or indexes end too soon";

  private final byte[] bytes;
  private final int end;
  private final int bitWidth;

  /// The next header.
  private int position;

  private long left;
  private boolean packed;
  private int repeated;
  private long bit;

  RunDecoder(byte[] bytes, int start, int end, int bitWidth) throws CorruptException {
    require(start <= end && end <= bytes.length, TOO_SHORT);
    require(bitWidth >= 0 && bitWidth <= Integer.SIZE, "a page's bit width is wrong");
    this.bytes = bytes;
    this.position = start;
    this.end = end;
    this.bitWidth = bitWidth;
  }

  static int bitWidth(int maxValue) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxValue);
  }

  void read(int[] out, int count) throws CorruptException {
    for (int done = 0; done < count; ) {
      if (left == 0) {
        readHeader();
      }
      int step = (int) Math.min(left, count - done);
      if (packed) {
        unpack(out, done, done + step);
      } else {
        Arrays.fill(out, done, done + step, repeated);
      }
      done += step;
      left -= step;
    }
  }

  private void readHeader() throws CorruptException {
    long header = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      require(position < end && shift < 35, TOO_SHORT);
      next = bytes[position++] & 0xff;
      header |= (next & 0x7fL) << shift;
    }
    packed = (header & 1) != 0;
    left = header >>> 1;
    if (packed) {
      // Some writers leave off the padding of the last group.
      long size = Math.min(left * bitWidth, end - position);
      left = bitWidth == 0 ? 8 * left : 8 * size / bitWidth;
      bit = 8L * position;
      position += (int) size;
    } else {
      int size = Math.ceilDiv(bitWidth, 8);
      require(size <= end - position, TOO_SHORT);
      repeated = (int) (word(position) & ((1L << (8 * size)) - 1));
      position += size;
    }
  }

  private void unpack(int[] out, int from, int to) {
    long mask = (1L << bitWidth) - 1;
    long at = bit;
    for (int i = from; i < to; i++, at += bitWidth) {
      out[i] = (int) ((word((int) (at >>> 3)) >>> (at & 7)) & mask);
    }
    bit = at;
  }

  private long word(int offset) {
    return offset <= bytes.length - Long.BYTES
        ? Bytes.longAt(bytes, offset)
        : Bytes.longAt(Arrays.copyOfRange(bytes, offset, offset + Long.BYTES), 0);
  }
}
