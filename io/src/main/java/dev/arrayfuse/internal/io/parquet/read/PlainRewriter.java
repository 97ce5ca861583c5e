package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.parquet.LeafType;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Rewrites a page in one of the rarer encodings as a plain one.
final class PlainRewriter {
  private static final int MAX_DELTA_BLOCK = 1 << 20;

  private PlainRewriter() {}

  static Bytes rewrite(Encoding encoding, byte[] page, int entries, LeafType type)
      throws IOException {
    ByteBufferInputStream in = ByteBufferInputStream.wrap(ByteBuffer.wrap(page));
    Bytes plain = new Bytes();
    switch (encoding) {
      case BYTE_STREAM_SPLIT -> interleave(page, type.width(), plain);
      case DELTA_BINARY_PACKED -> {
        require(
            type.physical() == Type.INT32 || type.physical() == Type.INT64,
            "only integers can be delta encoded");
        for (long value : deltas(in, entries)) {
          plain.writeInteger(value, type.width());
        }
      }
      case DELTA_LENGTH_BYTE_ARRAY -> {
        long[] lengths = deltas(in, entries);
        joinBytes(new long[lengths.length], lengths, in, type, plain);
      }
      case DELTA_BYTE_ARRAY -> joinBytes(deltas(in, entries), deltas(in, entries), in, type, plain);
      default -> throw new IOException("the encoding " + encoding + " is not supported");
    }
    return plain;
  }

  private static void interleave(byte[] page, int width, Bytes plain) throws IOException {
    require(width > 0, "only values of one width can be split into streams");
    int count = page.length / width;
    plain.extend((long) count * width);
    byte[] out = plain.array();
    for (int stream = 0; stream < width; stream++) {
      for (int i = 0; i < count; i++) {
        out[i * width + stream] = page[stream * count + i];
      }
    }
  }

  private static long[] deltas(ByteBufferInputStream in, int entries) throws IOException {
    // The library allocates by the header, so that is checked first.
    in.mark(Integer.MAX_VALUE);
    int blockSize = BytesUtils.readUnsignedVarInt(in);
    int miniBlocks = BytesUtils.readUnsignedVarInt(in);
    int count = BytesUtils.readUnsignedVarInt(in);
    require(
        blockSize <= MAX_DELTA_BLOCK
            && miniBlocks > 0
            && miniBlocks <= blockSize
            && count >= 0
            && count <= entries
            && count / blockSize <= in.available(),
        "a page's delta header is wrong");
    in.reset();
    DeltaBinaryPackingValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(count, in);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = reader.readLong();
    }
    return values;
  }

  /// Each value is a prefix of the one before it, and a suffix from the page.
  private static void joinBytes(
      long[] prefixes, long[] suffixes, ByteBufferInputStream in, LeafType type, Bytes plain)
      throws IOException {
    require(prefixes.length == suffixes.length, "a page's prefixes and suffixes differ in number");
    int previous = 0;
    for (int i = 0; i < suffixes.length; i++) {
      int prefix = (int) prefixes[i];
      int suffix = (int) suffixes[i];
      require(
          prefix >= 0
              && prefix <= plain.size() - previous
              && suffix >= 0
              && suffix <= in.available(),
          "a value is longer than its page");
      if (type.physical() == Type.BYTE_ARRAY) {
        plain.writeInt(prefix + suffix);
      } else {
        require(prefix + suffix == type.width(), "a value has the wrong length");
      }
      int start = plain.size();
      plain.write(plain.array(), previous, prefix);
      plain.write(in.readNBytes(suffix));
      previous = start;
    }
  }
}
