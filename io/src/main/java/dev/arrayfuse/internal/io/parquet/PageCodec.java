package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.codec.Lz4;
import dev.arrayfuse.internal.io.codec.SnappyBlocks;
import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.io.Compression;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/// Compresses and decompresses pages, which lie in native memory.
public final class PageCodec {
  /// How far past a page's end its decoders may read.
  private static final int PADDING = 32;

  private static final String WRONG_SIZE = "a page does not have its stated size";

  private PageCodec() {}

  public static CompressionCodec of(Compression compression) {
    return switch (compression) {
      case NONE -> CompressionCodec.UNCOMPRESSED;
      case SNAPPY -> CompressionCodec.SNAPPY;
      case GZIP -> CompressionCodec.GZIP;
      case LZ4 -> CompressionCodec.LZ4_RAW;
      case ZSTD -> CompressionCodec.ZSTD;
    };
  }

  public static int crc(MemorySegment stored) {
    CRC32 crc = new CRC32();
    crc.update(stored.asByteBuffer());
    return (int) crc.getValue();
  }

  /// A page as the file stores it.
  ///
  /// @param room is emptied, and holds the result unless that is the page itself
  public static MemorySegment compress(
      Compression compression, MemorySegment page, GrowingBuffer room) throws IOException {
    if (compression == Compression.NONE) {
      return page;
    }
    // No codec adds more than Snappy's sixth.
    long bound = page.byteSize() + page.byteSize() / 6 + 1024;
    room.truncate(0);
    MemorySegment out = Native.ALL.asSlice(room.extend(bound), bound);
    return out.asSlice(
        0,
        switch (compression) {
          case SNAPPY -> SnappyBlocks.compress(page, out);
          case LZ4 -> Lz4.compressBlock(page, out);
          case ZSTD -> Zstandard.compress(page, out);
          default -> gzip(page, out);
        });
  }

  private static long gzip(MemorySegment page, MemorySegment out) throws IOException {
    Bytes packed = new Bytes();
    try (OutputStream gzip = new GZIPOutputStream(packed, 1 << 16)) {
      gzip.write(page.toArray(JAVA_BYTE));
    }
    MemorySegment.copy(packed.array(), 0, out, JAVA_BYTE, 0, packed.size());
    return packed.size();
  }

  /// Memory is taken only for a size that the stored bytes could give.
  public static MemorySegment decompress(
      CompressionCodec codec, MemorySegment stored, int size, Workspace workspace)
      throws IOException {
    require(size >= 0, WRONG_SIZE);
    if (size == 0) {
      return allocate(0, workspace);
    }
    return switch (codec) {
      case UNCOMPRESSED -> {
        require(size == stored.byteSize(), WRONG_SIZE);
        yield stored;
      }
      case SNAPPY -> {
        SnappyBlocks.checkSize(stored, size);
        MemorySegment plain = allocate(size, workspace);
        SnappyBlocks.decompress(stored, plain);
        yield plain;
      }
      case ZSTD -> {
        Zstandard.checkSize(stored.asByteBuffer(), size);
        MemorySegment plain = allocate(size, workspace);
        Zstandard.decompress(stored.asByteBuffer(), plain.asByteBuffer());
        yield plain;
      }
      case GZIP -> readAll(new GZIPInputStream(stream(stored), 1 << 16), size, workspace);
      case BROTLI -> readAll(new BrotliInputStream(stream(stored)), size, workspace);
      case LZ4_RAW -> lz4(stored, size, false, workspace);
      case LZ4 -> lz4(stored, size, hasHadoopFrames(stored.asByteBuffer(), size), workspace);
      case LZO -> throw new IOException("LZO compression is not supported");
    };
  }

  public static MemorySegment allocate(int size, Workspace workspace) {
    return Native.ALL.asSlice(workspace.scratch((long) size + PADDING), size);
  }

  private static InputStream stream(MemorySegment stored) {
    return new ByteArrayInputStream(stored.toArray(JAVA_BYTE));
  }

  private static MemorySegment readAll(InputStream decompressing, int size, Workspace workspace)
      throws IOException {
    try (decompressing) {
      byte[] plain = decompressing.readNBytes(size);
      require(plain.length == size && decompressing.read() < 0, WRONG_SIZE);
      return allocate(size, workspace).copyFrom(MemorySegment.ofArray(plain));
    }
  }

  /// Under the old `LZ4` codec Hadoop puts two big-endian sizes before each block, and others put
  /// none.
  private static boolean hasHadoopFrames(ByteBuffer frames, int size) {
    long total = 0;
    while (frames.remaining() >= 8) {
      total += frames.getInt();
      int compressed = frames.getInt();
      if (compressed < 0 || compressed > frames.remaining()) {
        return false;
      }
      frames.position(frames.position() + compressed);
    }
    return !frames.hasRemaining() && total == size;
  }

  private static MemorySegment lz4(
      MemorySegment stored, int size, boolean framed, Workspace workspace) throws IOException {
    Lz4.checkSize(stored.byteSize(), size);
    MemorySegment plain = allocate(size, workspace);
    long written = 0;
    for (int offset = 0; offset < stored.byteSize(); ) {
      int length = framed ? stored.asByteBuffer().getInt(offset + 4) : (int) stored.byteSize();
      offset += framed ? 8 : 0;
      written = Lz4.decompressBlock(stored.asSlice(offset, length), plain, written);
      offset += length;
    }
    require(written == size, WRONG_SIZE);
    return plain;
  }
}
