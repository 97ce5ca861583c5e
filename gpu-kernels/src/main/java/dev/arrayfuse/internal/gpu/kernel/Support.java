package dev.arrayfuse.internal.gpu.kernel;

import java.util.Arrays;
import java.util.stream.Collectors;

/// The routines of the kernel that is the same for every plan; `support.cl` describes them.
public enum Support {
  SUM_TILES,
  SCAN_SUMS,
  SCAN_TILES,
  PACK,
  SPIN;

  public static final String ENTRY_POINT = "run_support";

  /// How many entries of a scan each work-item takes.
  private static final int RUN = 4;

  /// The work-groups that scan that many entries, and write one more for the end.
  public static int tiles(long entries, KernelTarget target) {
    return Math.toIntExact(entries / RUN / target.groupSize() + 1);
  }

  /// The kernel's first argument.
  @SuppressWarnings("EnumOrdinal") // The source is written from the same numbers.
  public int code() {
    return ordinal();
  }

  public static String source(KernelTarget target) {
    return KernelText.prelude(target)
        + KernelText.define("RUN", RUN)
        + Arrays.stream(values())
            .map(routine -> KernelText.define(routine.name(), routine.code()))
            .collect(Collectors.joining())
        + KernelText.resource("support.cl");
  }
}
