package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// A stretch of a file as a stream, which does not move the file's own position.
final class FileRange extends InputStream {
  private final FileChannel file;
  private final long end;

  /// Serves the single bytes that a page header is parsed from.
  private final ByteBuffer ahead = ByteBuffer.allocate(512).limit(0);

  private long position;

  FileRange(FileChannel file, long start, long end) {
    this.file = file;
    this.position = start;
    this.end = end;
  }

  long remaining() {
    return end - position + ahead.remaining();
  }

  byte[] readExactly(int size) throws IOException {
    require(size >= 0 && size <= remaining(), "a page is longer than the file");
    byte[] bytes = new byte[size];
    if (readNBytes(bytes, 0, size) < size) {
      throw new EOFException("it has shrunk while it was read");
    }
    return bytes;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int size) throws IOException {
    if (!ahead.hasRemaining()) {
      if (size >= ahead.capacity()) {
        // The JDK reads through a direct buffer of the same size, which it keeps.
        return fill(ByteBuffer.wrap(bytes, offset, Math.min(size, 1 << 20)));
      }
      int count = fill(ahead.clear());
      ahead.flip();
      if (count < 0) {
        return -1;
      }
    }
    int count = Math.min(size, ahead.remaining());
    ahead.get(bytes, offset, count);
    return count;
  }

  private int fill(ByteBuffer target) throws IOException {
    if (position >= end) {
      return -1;
    }
    target.limit(target.position() + (int) Math.min(target.remaining(), end - position));
    int count = file.read(target, position);
    position += Math.max(0, count);
    return count;
  }
}
