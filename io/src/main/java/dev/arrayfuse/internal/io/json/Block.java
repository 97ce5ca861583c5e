package dev.arrayfuse.internal.io.json;

import dev.arrayfuse.internal.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/// Whole rows of a JSON file, which one thread can parse while others parse those around them.
///
/// @param linesBefore how many lines of the file end before `start`
/// @param rest all that follows in a file that cannot be cut further. Without it the bytes are
///   UTF-8.
@SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
record Block(
    String file,
    byte[] bytes,
    int start,
    int end,
    long linesBefore,
    boolean isLast,
    @Nullable InputStream rest) {
  int size() {
    return end - start;
  }

  InputStream stream() {
    InputStream own = new ByteArrayInputStream(bytes, start, size());
    return rest == null ? own : new SequenceInputStream(own, CloseShieldInputStream.wrap(rest));
  }

  /// What is left from that index of the bytes on.
  Block from(int index) {
    return new Block(file, bytes, index, end, linesBefore(index), isLast, rest);
  }

  long linesBefore(int index) {
    long lines = linesBefore;
    int at = start;
    for (; at + Long.BYTES <= index; at += Long.BYTES) {
      lines += Long.bitCount(Words.equal(Bytes.longAt(bytes, at), '\n'));
    }
    for (; at < index; at++) {
      lines += bytes[at] == '\n' ? 1 : 0;
    }
    return lines;
  }

  /// The index of the first byte from that one on that is no white space, or the end.
  int afterBlanks(int index) {
    int at = index;
    while (at < end && Words.isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /// The same rows in bytes of their own.
  Block copy() {
    return new Block(file, bytes.clone(), start, end, linesBefore, isLast, rest);
  }
}
