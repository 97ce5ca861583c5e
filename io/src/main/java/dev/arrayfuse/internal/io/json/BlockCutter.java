package dev.arrayfuse.internal.io.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Cuts JSON where one line ends with `}` and the next starts with `{`. No value can hold that, so
/// it needs no parsing, and holds for rows that are spread over lines too.
final class BlockCutter {
  /// The first block is what a schema is guessed from.
  static final int FIRST_BYTES = 1 << 19;

  private static final int BLOCK_BYTES = 2 << 20;
  private static final int MOST_BYTES = 32 << 20;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final String file;
  private final InputStream in;

  /// What has been read past the last block.
  private byte[] carried = new byte[0];

  private long lines;
  private long offset;
  private boolean hasEnded;

  BlockCutter(String file, InputStream in) {
    this.file = file;
    this.in = in;
  }

  /// Where the next block starts in the file.
  long offset() {
    return offset;
  }

  /// Null at the end.
  @Nullable Block next() throws IOException {
    if (hasEnded) {
      return null;
    }
    byte[] bytes = carried;
    int size = bytes.length;
    int wanted =
        offset == 0 ? Math.clamp(in.available() + 1L, 1 << 12, FIRST_BYTES) : size + BLOCK_BYTES;
    for (; ; wanted *= 2) {
      bytes = Arrays.copyOf(bytes, wanted);
      size += in.readNBytes(bytes, size, wanted - size);
      int start = offset == 0 && Arrays.equals(bytes, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
      Block all = new Block(file, bytes, start, size, lines, true, null);
      if ((offset == 0 && !hasLines(all)) || size > MOST_BYTES) {
        hasEnded = true;
        return new Block(file, bytes, start, size, lines, true, in);
      }
      hasEnded = size < wanted;
      int end = hasEnded ? size : size < FIRST_BYTES ? 0 : lastCut(all);
      if (hasEnded || end > 0) {
        Block block = new Block(file, bytes, start, end, lines, hasEnded, null);
        carried = Arrays.copyOfRange(bytes, end, size);
        lines = block.linesBefore(end);
        offset += end;
        return block;
      }
    }
  }

  /// False for one array of all the rows, and for UTF-16 and UTF-32, where ASCII has zero bytes.
  private static boolean hasLines(Block first) {
    byte[] bytes = first.bytes();
    for (int at = 0; at < Math.min(first.end(), Integer.BYTES); at++) {
      if (bytes[at] == 0) {
        return false;
      }
    }
    int token = first.afterBlanks(first.start());
    return token == first.end() || bytes[token] != '[';
  }

  /// The index of the last `{` that begins a row, or 0.
  private static int lastCut(Block block) {
    byte[] bytes = block.bytes();
    for (int at = block.end() - 1; at > 0; at--) {
      if (bytes[at] == '{') {
        int before = at - 1;
        boolean startsLine = false;
        while (before > 0 && Words.isBlank(bytes[before])) {
          startsLine |= bytes[before--] == '\n';
        }
        if (startsLine && bytes[before] == '}') {
          return at;
        }
      }
    }
    return 0;
  }
}
