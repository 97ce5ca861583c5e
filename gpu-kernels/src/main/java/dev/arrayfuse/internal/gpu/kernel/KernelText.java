package dev.arrayfuse.internal.gpu.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/// The parts of the kernel source that are written by hand.
public final class KernelText {
  /// Where the heap starts in TornadoVM's array: past its header, and still aligned.
  public static final int TORNADO_ORIGIN = 256;

  /// Where, before that, TornadoVM's kernels count how many of them have run.
  public static final int TORNADO_RECEIPT = 128;

  public static final String LOADER_ENTRY_POINT = "run_loader";

  private KernelText() {}

  /// What goes before a kernel's source to give it the parameters that TornadoVM passes.
  ///
  /// @param arrayHeader the bytes before an array's first element
  public static String tornadoHeader(long arrayHeader) {
    return define("TORNADO_HEADER", arrayHeader)
        + define("TORNADO_ORIGIN", TORNADO_ORIGIN)
        + define("TORNADO_RECEIPT", TORNADO_RECEIPT);
  }

  /// The kernel through which TornadoVM uploads a part of the heap.
  public static String loader(KernelTarget target) {
    return prelude(target) + resource("loader.cl");
  }

  /// What every kernel begins with.
  public static String prelude(KernelTarget target) {
    return define("GROUP", target.groupSize())
        + define("DOUBLES", target.doubles() ? 1 : 0)
        + resource("prelude.cl");
  }

  public static String define(String name, long value) {
    return "#define " + name + " " + value + "\n";
  }

  static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(KernelText.class.getResourceAsStream(name), name)) {
      return "\n" + new String(in.readAllBytes(), StandardCharsets.UTF_8) + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
