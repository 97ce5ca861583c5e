package dev.arrayfuse.internal.io.json;

import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.HexFormat;

/// The escapes of JSON's strings, in native memory.
final class Backslashes {
  private static final String LETTERS = "\"\\/bfnrt";
  private static final String MEANINGS = "\"\\/\b\f\n\r\t";
  private static final int UNIT = 6;

  private Backslashes() {}

  /// That of the escape at the address, where a surrogate pair is one. 0 if it is not valid.
  static int length(long at) {
    if (LETTERS.indexOf(Native.getByte(at + 1)) >= 0) {
      return 2;
    }
    int unit = unit(at);
    if (unit < 0 || Character.isLowSurrogate((char) unit)) {
      return 0;
    }
    if (!Character.isHighSurrogate((char) unit)) {
      return UNIT;
    }
    return Character.isLowSurrogate((char) unit(at + UNIT)) ? 2 * UNIT : 0;
  }

  private static int unit(long at) {
    int unit = Native.getByte(at) == '\\' && Native.getByte(at + 1) == 'u' ? 0 : -1;
    for (int i = 2; i < UNIT && unit >= 0; i++) {
      byte digit = Native.getByte(at + i);
      unit = HexFormat.isHexDigit(digit) ? unit << 4 | HexFormat.fromHexDigit(digit) : -1;
    }
    return unit;
  }

  /// Writes valid text over itself without its escapes, and returns its new end.
  static long undo(long start, long end) {
    long to = start;
    for (long at = start; at < end; ) {
      byte next = Native.getByte(at);
      int length = next == '\\' ? length(at) : 1;
      switch (length) {
        case 1 -> Native.putByte(to++, next);
        case 2 ->
            Native.putByte(to++, (byte) MEANINGS.charAt(LETTERS.indexOf(Native.getByte(at + 1))));
        case UNIT -> to = putUtf8(unit(at), to);
        default -> to = putUtf8(Character.toCodePoint((char) unit(at), (char) unit(at + UNIT)), to);
      }
      at += length;
    }
    return to;
  }

  private static long putUtf8(int point, long to) {
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    Native.putByte(to, (byte) (more == 0 ? point : (0xff80 >> more) | (point >> (6 * more))));
    for (int i = 1; i <= more; i++) {
      Native.putByte(to + i, (byte) (0x80 | ((point >> (6 * (more - i))) & 0x3f)));
    }
    return to + more + 1;
  }
}
