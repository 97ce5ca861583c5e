package dev.arrayfuse.internal.expr.function.hash;

import dev.arrayfuse.internal.expr.TextView;

/// MurmurHash3 x86 32, except that each trailing byte is mixed as a whole block, as in Spark. No
/// library's hash has that difference.
final class Murmur3 implements HashFunctions.Hasher {

  @Override
  public long ofInt(int value, long seed) {
    return finish(absorb((int) seed, value), Integer.BYTES);
  }

  @Override
  public long ofLong(long value, long seed) {
    return finish(absorb(absorb((int) seed, (int) value), (int) (value >>> 32)), Long.BYTES);
  }

  @Override
  public long ofBytes(TextView bytes, long seed) {
    int hash = (int) seed;
    int offset = 0;
    for (; bytes.length() - offset >= Integer.BYTES; offset += Integer.BYTES) {
      hash = absorb(hash, (int) bytes.wordAt(offset));
    }
    for (; offset < bytes.length(); offset++) {
      hash = absorb(hash, bytes.byteAt(offset));
    }
    return finish(hash, bytes.length());
  }

  private static int absorb(int hash, int block) {
    int scrambled = Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
  }

  private static int finish(int state, int length) {
    int hash = state ^ length;
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
    return hash ^ (hash >>> 16);
  }
}
