package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.io.CorruptException;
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

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int size) throws IOException {
    if (!ahead.hasRemaining()) {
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

  long position() {
    return position - ahead.remaining();
  }

  /// Passes over a page, which must lie in the range.
  void skipPage(int size) throws CorruptException {
    require(size >= 0 && size <= end - position(), "a page is longer than the file");
    position = position() + size;
    ahead.limit(0);
  }

  static void readFully(FileChannel file, long start, ByteBuffer target) throws IOException {
    while (target.hasRemaining()) {
      if (file.read(target, start + target.position()) < 0) {
        throw new EOFException("it has shrunk while it was read");
      }
    }
  }
}
