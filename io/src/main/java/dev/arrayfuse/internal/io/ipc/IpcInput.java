package dev.arrayfuse.internal.io.ipc;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import org.apache.arrow.memory.ArrowBuf;

/// The bytes of a file or a pipe. No method takes much more memory than there is data.
sealed interface IpcInput {
  /// Up to `size` bytes from `position` on, fewer only at the end.
  ByteBuffer readUpTo(long position, int size) throws IOException;

  ArrowBuf read(long position, long size, Workspace workspace) throws IOException;

  /// Fails unless there are that many bytes. A pipe drops them.
  void reach(long position) throws IOException;

  default ByteBuffer read(long position, int size) throws IOException {
    ByteBuffer bytes = readUpTo(position, size);
    if (bytes.remaining() < size) {
      throw truncated();
    }
    return bytes;
  }

  static EOFException truncated() {
    return new EOFException("the data ends inside an Arrow message");
  }

  record Seekable(FileChannel file, long size) implements IpcInput {
    @Override
    public ByteBuffer readUpTo(long position, int wanted) throws IOException {
      require(position >= 0, "a position is negative");
      ByteBuffer bytes = ByteBuffer.allocate(Math.clamp(size - position, 0, wanted));
      fill(position, bytes);
      return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public ArrowBuf read(long position, long wanted, Workspace workspace) throws IOException {
      reach(position + wanted);
      ArrowBuf buffer = workspace.allocate(wanted);
      for (long done = 0; done < wanted; done += 1 << 30) {
        fill(position + done, buffer.nioBuffer(done, (int) Math.min(wanted - done, 1 << 30)));
      }
      return buffer;
    }

    private void fill(long position, ByteBuffer bytes) throws IOException {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, position + bytes.position()) < 0) {
          throw truncated();
        }
      }
    }

    @Override
    public void reach(long position) throws EOFException {
      if (position > size) {
        throw truncated();
      }
    }
  }

  final class Sequential implements IpcInput {
    private static final long TRUSTED_SIZE = 16 << 20;

    private final InputStream in;
    private final byte[] chunk = new byte[1 << 16];
    private long consumed;

    Sequential(InputStream in) {
      this.in = in;
    }

    @Override
    public ByteBuffer readUpTo(long position, int size) throws IOException {
      reach(position);
      byte[] bytes = in.readNBytes(size);
      consumed += bytes.length;
      return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public ArrowBuf read(long position, long size, Workspace workspace) throws IOException {
      reach(position);
      return readGrowing(size, workspace);
    }

    /// Takes memory for a large buffer only after a quarter of it has come.
    private ArrowBuf readGrowing(long size, Workspace workspace) throws IOException {
      long done = size > TRUSTED_SIZE ? size / 4 : 0;
      ArrowBuf buffer;
      try (Workspace headSpace = new Workspace(workspace.allocator())) {
        ArrowBuf head = done > 0 ? readGrowing(done, headSpace) : null;
        buffer = workspace.allocate(size);
        if (head != null) {
          buffer.setBytes(0, head, 0, done);
        }
      }
      while (done < size) {
        int count = readChunk(size - done);
        buffer.setBytes(done, chunk, 0, count);
        done += count;
      }
      return buffer;
    }

    private int readChunk(long atMost) throws IOException {
      int count = in.read(chunk, 0, (int) Math.min(atMost, chunk.length));
      if (count < 0) {
        throw truncated();
      }
      consumed += count;
      return count;
    }

    @Override
    public void reach(long position) throws IOException {
      require(position >= consumed, "the buffers of a batch overlap or are out of order");
      while (consumed < position) {
        readChunk(position - consumed);
      }
    }
  }
}
