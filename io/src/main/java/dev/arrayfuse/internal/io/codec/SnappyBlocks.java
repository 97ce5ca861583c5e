package dev.arrayfuse.internal.io.codec;

import java.io.IOException;
import java.nio.file.Path;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyLoader;

/// Snappy blocks.
public final class SnappyBlocks {
  private static final NativeLibrary LIBRARY =
      NativeLibrary.load("Snappy", SnappyLoader.KEY_SNAPPY_TEMPDIR, SnappyBlocks::load);

  private SnappyBlocks() {}

  private static void load(Path folder) throws IOException {
    // Where it cannot unpack, the library prints a stack trace of its own.
    if (System.getProperty(SnappyLoader.KEY_SNAPPY_LIB_PATH) == null
        && !Boolean.getBoolean(SnappyLoader.KEY_SNAPPY_USE_SYSTEMLIB)) {
      NativeLibrary.checkWritable(folder);
    }
    var _ = Snappy.maxCompressedLength(0);
  }

  public static void require() throws IOException {
    LIBRARY.require();
  }
}
