package dev.arrayfuse.internal.expr.function.hash;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// XXH64, over little-endian bytes.
final class XxHash64 implements HashFunctions.Hasher {
  private static final long PRIME_1 = 0x9E3779B185EBCA87L;
  private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
  private static final long PRIME_3 = 0x165667B19E3779F9L;
  private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
  private static final long PRIME_5 = 0x27D4EB2F165667C5L;
  private static final int STRIPE_BYTES = 4 * Long.BYTES;

  @Override
  public long ofInt(int value, long seed) {
    return finish(absorbInt(seed + PRIME_5 + Integer.BYTES, value));
  }

  @Override
  public long ofLong(long value, long seed) {
    return finish(absorbLong(seed + PRIME_5 + Long.BYTES, value));
  }

  @Override
  public long ofBytes(byte[] bytes, long seed) {
    ByteBuffer input = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    long hash =
        (bytes.length < STRIPE_BYTES ? seed + PRIME_5 : stripes(input, seed)) + bytes.length;
    while (input.remaining() >= Long.BYTES) {
      hash = absorbLong(hash, input.getLong());
    }
    if (input.remaining() >= Integer.BYTES) {
      hash = absorbInt(hash, input.getInt());
    }
    while (input.hasRemaining()) {
      hash = Long.rotateLeft(hash ^ (Byte.toUnsignedLong(input.get()) * PRIME_5), 11) * PRIME_1;
    }
    return finish(hash);
  }

  private static long stripes(ByteBuffer input, long seed) {
    long[] lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    while (input.remaining() >= STRIPE_BYTES) {
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = round(lanes[i], input.getLong());
      }
    }
    long hash =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long lane, long value) {
    return Long.rotateLeft(lane + value * PRIME_2, 31) * PRIME_1;
  }

  private static long absorbLong(long hash, long value) {
    return Long.rotateLeft(hash ^ round(0, value), 27) * PRIME_1 + PRIME_4;
  }

  private static long absorbInt(long hash, int value) {
    long mixed = hash ^ (Integer.toUnsignedLong(value) * PRIME_1);
    return Long.rotateLeft(mixed, 23) * PRIME_2 + PRIME_3;
  }

  private static long finish(long state) {
    long hash = (state ^ (state >>> 33)) * PRIME_2;
    hash = (hash ^ (hash >>> 29)) * PRIME_3;
    return hash ^ (hash >>> 32);
  }
}
