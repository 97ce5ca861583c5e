package dev.arrayfuse.internal.io.codec;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.io.CorruptException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyLoader;

/// Snappy blocks.
public final class SnappyBlocks {
  private static final NativeLibrary LIBRARY =
      NativeLibrary.load("Snappy", SnappyLoader.KEY_SNAPPY_TEMPDIR, SnappyBlocks::load);

  private static final String INVALID = "a page is not valid Snappy data";

  private SnappyBlocks() {}

  private static void load(Path folder) throws IOException {
    // Where it cannot unpack, the library prints a stack trace of its own.
    if (System.getProperty(SnappyLoader.KEY_SNAPPY_LIB_PATH) == null
        && !Boolean.getBoolean(SnappyLoader.KEY_SNAPPY_USE_SYSTEMLIB)) {
      NativeLibrary.checkWritable(folder);
    }
    var _ = Snappy.maxCompressedLength(0);
  }

  /// Both lie in native memory, and `out` has room for any result. Returns its size.
  public static long compress(MemorySegment in, MemorySegment out) throws IOException {
    LIBRARY.require();
    return Snappy.rawCompress(in.address(), in.byteSize(), out.address());
  }

  /// Refuses a size that the block does not have, before memory is taken for it.
  public static void checkSize(MemorySegment block, long claimed) throws IOException {
    LIBRARY.require();
    // No Snappy data grows more than 22 times.
    require(
        claimed / 32 <= block.byteSize() && statedSize(block) == claimed,
        "a page does not have its stated size");
  }

  private static long statedSize(MemorySegment block) throws CorruptException {
    try {
      return Snappy.uncompressedLength(block.address(), block.byteSize());
    } catch (IOException e) {
      throw new CorruptException(INVALID, e);
    }
  }

  /// The size of `out` must have passed [#checkSize].
  public static void decompress(MemorySegment block, MemorySegment out) throws CorruptException {
    try {
      Snappy.rawUncompress(block.address(), block.byteSize(), out.address());
    } catch (IOException e) {
      throw new CorruptException(INVALID, e);
    }
  }
}
