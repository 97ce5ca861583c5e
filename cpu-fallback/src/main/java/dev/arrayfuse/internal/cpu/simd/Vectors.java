package dev.arrayfuse.internal.cpu.simd;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.nio.ByteOrder;
import jdk.incubator.vector.VectorShape;

/// The vector width, and what lets the JIT compiler drop bounds checks.
final class Vectors {
  /// At most 512, so that the lanes' bits in a mask fit an `int`.
  static final int BITS = Math.clamp(VectorShape.preferredShape().vectorBitSize(), 128, 512);

  static final int BYTES = BITS / Byte.SIZE;
  static final VectorShape SHAPE = VectorShape.forBitSize(BITS);
  static final VectorShape HALF_SHAPE = VectorShape.forBitSize(BITS / 2);
  static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

  /// SSE and NEON have no instruction for it, and the API's own emulation is far slower than a
  /// scalar loop.
  static final boolean CAN_COMPRESS = BITS >= 256;

  private Vectors() {}

  /// Changes no address, but proves that it is not negative and that adding a [#position] cannot
  /// overflow.
  static long address(long address) {
    return address & (Long.MAX_VALUE >>> 1);
  }

  /// Changes no position or count within a tile, but proves that it is small.
  static int position(int position) {
    return position & (2 * Tile.CAPACITY - 1);
  }
}
