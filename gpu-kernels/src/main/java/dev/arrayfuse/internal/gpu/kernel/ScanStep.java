package dev.arrayfuse.internal.gpu.kernel;

/// The steps of the kernel that makes prefix sums; `scan.cl` describes them.
public enum ScanStep {
  SUM_TILES,
  SCAN_SUMS,
  SCAN_TILES;

  public static final String ENTRY_POINT = "run_scan";

  /// How many entries each work-item takes.
  private static final int RUN = 4;

  /// The work-groups that scan that many entries, and write one more for the end.
  public static int tiles(long entries, KernelTarget target) {
    return Math.toIntExact(entries / RUN / target.groupSize() + 1);
  }

  public static String source(KernelTarget target) {
    return KernelText.prelude(target)
        + KernelText.define("RUN", RUN)
        + KernelText.define("", values())
        + KernelText.resource("scan.cl");
  }
}
