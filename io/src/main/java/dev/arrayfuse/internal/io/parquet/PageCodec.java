package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;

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
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/// Compresses and decompresses pages.
final class PageCodec {
  private static final String WRONG_SIZE = "a page does not have its stated size";

  private PageCodec() {}

  static CompressionCodec of(Compression compression) {
    return switch (compression) {
      case NONE -> CompressionCodec.UNCOMPRESSED;
      case SNAPPY -> CompressionCodec.SNAPPY;
      case GZIP -> CompressionCodec.GZIP;
      case LZ4 -> CompressionCodec.LZ4_RAW;
      case ZSTD -> CompressionCodec.ZSTD;
    };
  }

  static Bytes compress(Compression compression, Bytes page) throws IOException {
    Bytes out = new Bytes();
    switch (compression) {
      case NONE -> out = page;
      case SNAPPY -> {
        SnappyBlocks.require();
        byte[] room = new byte[Snappy.maxCompressedLength(page.size())];
        out.write(room, 0, Snappy.compress(page.array(), 0, page.size(), room, 0));
      }
      case GZIP -> {
        try (OutputStream gzip = new GZIPOutputStream(out, 1 << 16)) {
          gzip.write(page.array(), 0, page.size());
        }
      }
      case LZ4 -> out.write(Lz4.compressBlock(page.array(), page.size()));
      case ZSTD -> Zstandard.compress(page.array(), page.size(), out);
    }
    return out;
  }

  static byte[] decompress(CompressionCodec codec, byte[] page, int size) throws IOException {
    require(size >= 0, WRONG_SIZE);
    if (size == 0) {
      return new byte[0];
    }
    byte[] plain =
        switch (codec) {
          case UNCOMPRESSED -> page;
          case SNAPPY -> snappy(page, size);
          case GZIP -> readAll(new GZIPInputStream(new ByteArrayInputStream(page), 1 << 16), size);
          case BROTLI -> readAll(new BrotliInputStream(new ByteArrayInputStream(page)), size);
          case ZSTD -> Zstandard.decompress(page, size);
          case LZ4_RAW -> lz4(page, size, false);
          case LZ4 -> lz4(page, size, hasHadoopFrames(page, size));
          case LZO -> throw new IOException("LZO compression is not supported");
        };
    require(plain.length == size, WRONG_SIZE);
    return plain;
  }

  private static byte[] snappy(byte[] page, int size) throws IOException {
    SnappyBlocks.require();
    // No Snappy data grows more than 22 times.
    require(size / 32 <= page.length && Snappy.uncompressedLength(page) == size, WRONG_SIZE);
    byte[] plain = new byte[size];
    try {
      Snappy.uncompress(page, 0, page.length, plain, 0);
    } catch (IOException _) {
      require(false, "a page is not valid Snappy data");
    }
    return plain;
  }

  private static byte[] readAll(InputStream decompressing, int size) throws IOException {
    try (decompressing) {
      byte[] plain = decompressing.readNBytes(size);
      require(decompressing.read() < 0, WRONG_SIZE);
      return plain;
    }
  }

  /// Under the old `LZ4` codec Hadoop puts two big-endian sizes before each block, and others put
  /// none.
  private static boolean hasHadoopFrames(byte[] page, int size) {
    ByteBuffer frames = ByteBuffer.wrap(page);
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

  private static byte[] lz4(byte[] page, int size, boolean framed) throws IOException {
    Lz4.checkSize(page.length, size);
    byte[] plain = new byte[size];
    long written = 0;
    for (int offset = 0; offset < page.length; ) {
      int length = framed ? ByteBuffer.wrap(page).getInt(offset + 4) : page.length;
      offset += framed ? 8 : 0;
      MemorySegment block = MemorySegment.ofArray(page).asSlice(offset, length);
      written = Lz4.decompressBlock(block, MemorySegment.ofArray(plain), written);
      offset += length;
    }
    return written == size ? plain : Arrays.copyOf(plain, (int) written);
  }
}
