package dev.arrayfuse.internal.io.codec;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;

/// LZ4 blocks and frames.
///
/// Decoding is done here because Arrow C++ writes frames whose blocks refer to earlier blocks,
/// which lz4-java refuses.
public final class Lz4 {
  private static final int FRAME_MAGIC = 0x184D2204;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;
  private static final int MIN_MATCH = 4;

  private Lz4() {}

  /// Refuses a size that so few compressed bytes cannot give, before memory is taken for it.
  public static void checkSize(long compressed, long claimed) throws CorruptException {
    require(claimed <= 255 * compressed, "LZ4 data is too short for its stated size");
  }

  /// Returns the size of the block.
  public static long compressBlock(MemorySegment in, MemorySegment out) {
    ByteBuffer block = out.asByteBuffer();
    LZ4Factory.fastestInstance().fastCompressor().compress(in.asByteBuffer(), block);
    return block.position();
  }

  public static void compressFrame(byte[] bytes, Bytes out) throws IOException {
    try (OutputStream frame =
        new LZ4FrameOutputStream(out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB)) {
      frame.write(bytes);
    }
  }

  /// Decodes frames that must fill `out` exactly.
  public static void decompressFrames(ByteBuffer frames, MemorySegment out)
      throws CorruptException {
    ByteBuffer in = frames.slice().order(ByteOrder.LITTLE_ENDIAN);
    long written = 0;
    do {
      require(in.remaining() >= 11 && in.getInt() == FRAME_MAGIC, "an LZ4 frame has no header");
      int flags = in.get();
      in.position(in.position() + ((flags & CONTENT_SIZE) != 0 ? 10 : 2));
      for (int header = in.getInt(); header != 0; header = in.getInt()) {
        int size = header & Integer.MAX_VALUE;
        require(size <= in.remaining(), "an LZ4 block is cut short");
        MemorySegment block = MemorySegment.ofBuffer(in).asSlice(0, size);
        if (header < 0) {
          require(size <= out.byteSize() - written, "LZ4 data is longer than its stated size");
          MemorySegment.copy(block, 0, out, written, size);
          written += size;
        } else {
          written = decompressBlock(block, out, written);
        }
        in.position(in.position() + size + ((flags & BLOCK_CHECKSUMS) != 0 ? 4 : 0));
      }
      in.position(in.position() + ((flags & CONTENT_CHECKSUM) != 0 ? 4 : 0));
    } while (in.hasRemaining());
    require(written == out.byteSize(), "LZ4 data is shorter than its stated size");
  }

  /// Decodes one block to `out` from `start` on, and returns where it ended.
  public static long decompressBlock(MemorySegment in, MemorySegment out, long start)
      throws CorruptException {
    long read = 0;
    long written = start;
    try {
      while (true) {
        int token = unsigned(in, read++);
        long literals = token / 16L;
        for (int more = literals == 15 ? 255 : 0; more == 255; literals += more) {
          more = unsigned(in, read++);
        }
        MemorySegment.copy(in, read, out, written, literals);
        read += literals;
        written += literals;
        if (read == in.byteSize()) {
          return written;
        }
        int distance = unsigned(in, read) | unsigned(in, read + 1) << 8;
        read += 2;
        require(distance > 0, "an LZ4 match has no distance");
        long match = token & 15;
        for (int more = match == 15 ? 255 : 0; more == 255; match += more) {
          more = unsigned(in, read++);
        }
        // A match may overlap what it writes; each copy doubles the stretch that is there to copy.
        long from = written - distance;
        for (long end = written + match + MIN_MATCH; written < end; ) {
          long step = Math.min(written - from, end - written);
          MemorySegment.copy(out, from, out, written, step);
          written += step;
        }
      }
    } catch (IndexOutOfBoundsException _) {
      throw new CorruptException("an LZ4 block points outside its data");
    }
  }

  private static int unsigned(MemorySegment in, long offset) {
    return in.get(JAVA_BYTE, offset) & 0xff;
  }
}
