package dev.arrayfuse.internal.io.codec;

import static dev.arrayfuse.internal.io.CorruptException.require;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import com.github.luben.zstd.util.Native;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/// Zstandard blocks and streams.
public final class Zstandard {
  private static final int LEVEL = 3;
  private static final int TRUSTED_SIZE = 16 << 20;

  private static final NativeLibrary LIBRARY =
      NativeLibrary.load("Zstandard", "ZstdTempFolder", _ -> Native.load());

  private Zstandard() {}

  public static InputStream decompressing(InputStream in) throws IOException {
    LIBRARY.require();
    return new ZstdInputStream(in);
  }

  public static OutputStream compressing(OutputStream out) throws IOException {
    LIBRARY.require();
    return new ZstdOutputStream(out, LEVEL).setChecksum(true);
  }

  public static void compress(byte[] bytes, int length, Bytes out) throws IOException {
    LIBRARY.require();
    byte[] room = new byte[Math.toIntExact(Zstd.compressBound(length))];
    out.write(room, 0, (int) Zstd.compressByteArray(room, 0, room.length, bytes, 0, length, LEVEL));
  }

  /// Refuses a large size that the data does not bear out, before memory is taken for it. A frame
  /// that does not state its own size is decoded once just to count.
  public static void checkSize(ByteBuffer compressed, long claimed) throws IOException {
    LIBRARY.require();
    if (claimed <= TRUSTED_SIZE) {
      return;
    }
    byte[] header = new byte[Math.min(compressed.remaining(), 18)];
    compressed.duplicate().get(header);
    if (Zstd.getFrameContentSize(header) == claimed && claimed >> 15 <= compressed.remaining()) {
      return;
    }
    byte[] all = new byte[compressed.remaining()];
    compressed.duplicate().get(all);
    try (InputStream in = decompressing(new ByteArrayInputStream(all))) {
      checkDecoded(in.transferTo(OutputStream.nullOutputStream()), claimed);
    }
  }

  /// Decodes data that must fill `out` exactly. Both buffers are direct.
  public static void decompress(ByteBuffer in, ByteBuffer out) throws CorruptException {
    int size = out.remaining();
    checkDecoded(Zstd.decompressDirectByteBuffer(out, 0, size, in, 0, in.remaining()), size);
  }

  /// Both lie in native memory. Returns the size of the frame.
  public static long compress(MemorySegment in, MemorySegment out) throws IOException {
    LIBRARY.require();
    return Zstd.compress(out.asByteBuffer(), in.asByteBuffer(), LEVEL);
  }

  private static void checkDecoded(long actual, long claimed) throws CorruptException {
    require(actual == claimed, "Zstandard data does not have its stated size");
  }
}
