package dev.arrayfuse.internal.io.json;

import dev.arrayfuse.internal.columnar.memory.Native;

/// Finds the ends of strict JSON's tokens in native memory. The text ends in [#PADDING] zeros, at
/// which every method stops. Each takes the address of a token, and returns the one after it.
final class Tokens {
  static final int PADDING = 16;

  /// Stands in the place of an address, for text that is not valid or is left to Jackson.
  static final long UNUSUAL = 0;

  static final int NULL = 0x6c6c756e;
  private static final int TRUE = 0x65757274;
  private static final int ALSE = 0x65736c61;

  /// Jackson has limits on the lengths of numbers and keys, of which this is well short.
  private static final int LONGEST = 500;

  private Tokens() {}

  static long afterBlanks(long start) {
    long at = start;
    while (Words.isBlank(Native.getByte(at))) {
      at++;
    }
    return at;
  }

  static long afterBoolean(long at) {
    if (Native.getInt(at) == TRUE) {
      return at + 4;
    }
    return Native.getByte(at) == 'f' && Native.getInt(at + 1) == ALSE ? at + 5 : UNUSUAL;
  }

  static long afterDigits(long start) {
    long at = start;
    while ((char) (Native.getByte(at) - '0') < 10) {
      at++;
    }
    return at;
  }

  /// Passes over a fraction and an exponent, of which there may be none.
  static long afterFraction(long start) {
    long at = Native.getByte(start) == '.' ? afterSomeDigits(start + 1) : start;
    if (at == UNUSUAL || (Native.getByte(at) | ' ') != 'e') {
      return at;
    }
    byte sign = Native.getByte(at + 1);
    return afterSomeDigits(at + (sign == '-' || sign == '+' ? 2 : 1));
  }

  private static long afterSomeDigits(long start) {
    long end = afterDigits(start);
    return end == start || end - start > LONGEST / 4 ? UNUSUAL : end;
  }

  private static long afterNumber(long start) {
    long first = start + (Native.getByte(start) == '-' ? 1 : 0);
    long end = afterSomeDigits(first);
    return end == UNUSUAL || (Native.getByte(first) == '0' && end > first + 1)
        ? UNUSUAL
        : afterFraction(end);
  }

  /// The first quote, backslash, control character or byte that is not ASCII.
  static long endOfAscii(long start) {
    for (long at = start; ; at += Long.BYTES) {
      long word = Native.getLong(at);
      long stops =
          Words.equal(word, '"')
              | Words.equal(word, '\\')
              | Words.below(word, ' ')
              | (word & Words.HIGH_BITS);
      if (stops != 0) {
        return at + (Long.numberOfTrailingZeros(stops) >>> 3);
      }
    }
  }

  /// Takes any address within the string at which a character starts.
  static long afterString(long within) {
    long at = endOfAscii(within);
    while (Native.getByte(at) != '"') {
      int length = Native.getByte(at) == '\\' ? Backslashes.length(at) : utf8Length(at);
      if (length == 0) {
        return UNUSUAL;
      }
      at += length;
      at = Native.getByte(at) < 0 ? at : endOfAscii(at);
    }
    return at + 1;
  }

  /// That of a character past ASCII in its shortest form, or else 0.
  private static int utf8Length(long at) {
    int bytes = Integer.reverseBytes(Native.getInt(at));
    int lead = bytes >>> 16;
    if ((lead & 0xe0c0) == 0xc080) {
      return lead >= 0xc280 ? 2 : 0;
    }
    if ((bytes & 0xf0c0c000) == 0xe0808000) {
      return lead >= 0xe0a0 && (lead < 0xeda0 || lead >= 0xee00) ? 3 : 0;
    }
    return (bytes & 0xf8c0c0c0) == 0xf0808080 && lead >= 0xf090 && lead < 0xf490 ? 4 : 0;
  }

  /// Passes over a key and its colon, up to the value.
  static long afterKey(long at) {
    long end = Native.getByte(at) == '"' ? afterString(at + 1) : UNUSUAL;
    return end == UNUSUAL || end - at > LONGEST ? UNUSUAL : afterColon(end);
  }

  static long afterColon(long start) {
    long at = afterBlanks(start);
    return Native.getByte(at) == ':' ? afterBlanks(at + 1) : UNUSUAL;
  }

  /// @param levels how much deeper values may nest
  static long afterValue(long at, int levels) {
    return switch (Native.getByte(at)) {
      case '"' -> afterString(at + 1);
      case '{' -> afterMembers(at, '}', levels);
      case '[' -> afterMembers(at, ']', levels);
      case 't', 'f' -> afterBoolean(at);
      case 'n' -> Native.getInt(at) == NULL ? at + 4 : UNUSUAL;
      default -> afterNumber(at);
    };
  }

  private static long afterMembers(long start, char closing, int levels) {
    long at = afterBlanks(start + 1);
    if (levels <= 0 || Native.getByte(at) == closing) {
      return levels <= 0 ? UNUSUAL : at + 1;
    }
    while (true) {
      at = closing == '}' ? afterKey(at) : at;
      at = at == UNUSUAL ? UNUSUAL : afterValue(at, levels - 1);
      if (at == UNUSUAL) {
        return UNUSUAL;
      }
      at = afterBlanks(at);
      if (Native.getByte(at) != ',') {
        return Native.getByte(at) == closing ? at + 1 : UNUSUAL;
      }
      at = afterBlanks(at + 1);
    }
  }
}
