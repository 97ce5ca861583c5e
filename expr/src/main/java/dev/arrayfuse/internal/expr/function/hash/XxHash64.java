package dev.arrayfuse.internal.expr.function.hash;

import dev.arrayfuse.internal.expr.TextView;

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
  public long ofBytes(TextView bytes, long seed) {
    int length = bytes.length();
    long hash = (length < STRIPE_BYTES ? seed + PRIME_5 : stripes(bytes, seed)) + length;
    int offset = length - length % STRIPE_BYTES;
    for (; length - offset >= Long.BYTES; offset += Long.BYTES) {
      hash = absorbLong(hash, bytes.wordAt(offset));
    }
    if (length - offset >= Integer.BYTES) {
      hash = absorbInt(hash, (int) bytes.wordAt(offset));
      offset += Integer.BYTES;
    }
    for (; offset < length; offset++) {
      hash =
          Long.rotateLeft(hash ^ (Byte.toUnsignedLong(bytes.byteAt(offset)) * PRIME_5), 11)
              * PRIME_1;
    }
    return finish(hash);
  }

  private static long stripes(TextView bytes, long seed) {
    long a = seed + PRIME_1 + PRIME_2;
    long b = seed + PRIME_2;
    long c = seed;
    long d = seed - PRIME_1;
    for (int offset = 0; bytes.length() - offset >= STRIPE_BYTES; offset += STRIPE_BYTES) {
      a = round(a, bytes.wordAt(offset));
      b = round(b, bytes.wordAt(offset + 8));
      c = round(c, bytes.wordAt(offset + 16));
      d = round(d, bytes.wordAt(offset + 24));
    }
    long hash =
        Long.rotateLeft(a, 1)
            + Long.rotateLeft(b, 7)
            + Long.rotateLeft(c, 12)
            + Long.rotateLeft(d, 18);
    return merge(merge(merge(merge(hash, a), b), c), d);
  }

  private static long merge(long hash, long lane) {
    return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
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
