package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.io.Bytes;
import java.util.Arrays;

/// Collects a page's levels, and encodes them as runs and bit-packed groups. It takes a run at a
/// time, so a long list costs no more than a short one.
final class RunEncoder {
  private static final int GROUP = 8;

  private final int bitWidth;
  private final Bytes encoded = new Bytes();

  /// Levels that wait to be bit-packed.
  private int[] loose = new int[4 * GROUP];

  private int looseCount;
  private int runLevel;
  private int runLength;

  RunEncoder(int maxLevel) {
    this.bitWidth = RunDecoder.bitWidth(maxLevel);
  }

  void add(int level, int count) {
    if (count > 0 && bitWidth > 0) {
      if (level != runLevel) {
        endRun();
        runLevel = level;
      }
      runLength += count;
    }
  }

  private void endRun() {
    // Only the last group may be short, so a run first fills up the one before it.
    int filler = Math.floorMod(-looseCount, GROUP);
    if (runLength >= filler + GROUP) {
      addLoose(filler);
      writeLoose();
      writeHeader((runLength - filler) << 1);
      encoded.writeInteger(runLevel, Math.ceilDiv(bitWidth, 8));
    } else {
      addLoose(runLength);
    }
    runLength = 0;
  }

  private void addLoose(int count) {
    if (looseCount + count > loose.length) {
      loose = Arrays.copyOf(loose, 2 * loose.length);
    }
    for (int i = 0; i < count; i++) {
      loose[looseCount++] = runLevel;
    }
  }

  private void writeLoose() {
    if (looseCount == 0) {
      return;
    }
    addLoose(Math.floorMod(-looseCount, GROUP));
    writeHeader((looseCount / GROUP) << 1 | 1);
    int pending = 0;
    int bits = 0;
    for (int i = 0; i < looseCount; i++) {
      pending |= loose[i] << bits;
      for (bits += bitWidth; bits >= 8; bits -= 8, pending >>>= 8) {
        encoded.write(pending);
      }
    }
    looseCount = 0;
  }

  private void writeHeader(int header) {
    int rest = header;
    for (; (rest & ~0x7f) != 0; rest >>>= 7) {
      encoded.write(rest | 0x80);
    }
    encoded.write(rest);
  }

  /// About how many bytes are held.
  long size() {
    return encoded.size() + 4L * looseCount;
  }

  /// Writes the levels after their length, as a version 1 page has them, and starts afresh.
  void moveTo(Bytes page) {
    if (bitWidth > 0) {
      endRun();
      writeLoose();
      page.writeInt(encoded.size());
      page.write(encoded.array(), 0, encoded.size());
      encoded.clear();
    }
  }
}
