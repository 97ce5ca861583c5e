package dev.arrayfuse.internal.gpu.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/// The parts of the kernel source that are written by hand.
public final class KernelText {
  /// Put before a kernel's source, it adds a last parameter: a count that each launch raises by
  /// one.
  public static final String WITH_RECEIPTS = define("RECEIPTS", 1);

  private KernelText() {}

  /// The number by which the kernels know a constant.
  @SuppressWarnings("EnumOrdinal") // The source is written from the same numbers.
  public static int code(Enum<?> constant) {
    return constant.ordinal();
  }

  static String define(String prefix, Enum<?>[] constants) {
    return Arrays.stream(constants)
        .map(each -> define(prefix + each.name(), code(each)))
        .collect(Collectors.joining());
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
