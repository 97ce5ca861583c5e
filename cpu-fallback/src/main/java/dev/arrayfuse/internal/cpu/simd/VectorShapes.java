package dev.arrayfuse.internal.cpu.simd;

import java.nio.ByteOrder;
import jdk.incubator.vector.VectorShape;

/// The vector width.
final class VectorShapes {
  /// At most 512, so that the lanes' bits in a mask fit an `int`.
  static final int BITS = Math.clamp(VectorShape.preferredShape().vectorBitSize(), 128, 512);

  static final VectorShape SHAPE = VectorShape.forBitSize(BITS);
  static final VectorShape HALF_SHAPE = VectorShape.forBitSize(BITS / 2);
  static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

  /// SSE and NEON have no instruction for it, and the API's own emulation is far slower than a
  /// scalar loop.
  static final boolean CAN_COMPRESS = BITS >= 256;

  /// Nor do all processors of that width compare, choose or convert lanes. There only a generated
  /// loop does so, once it has proved fast.
  static final boolean HAS_MASKS_AND_CASTS = BITS >= 256;

  private VectorShapes() {}
}
