package dev.arrayfuse.internal.gpu.kernel;

/// What the source must know of the device.
///
/// @param groupSize the work-items in a work-group: a power of two from 32 to 1,024
public record KernelTarget(int groupSize, boolean doubles) {
  public static final int SMALLEST_GROUP = 32;

  /// Within the 32 KiB that every device has.
  private static final int LOCAL_BYTES = 26 * 1024;

  private static final int MOST_SLOTS = 12;

  public KernelTarget {
    if (Integer.bitCount(groupSize) != 1 || groupSize < SMALLEST_GROUP || groupSize > 1024) {
      throw new IllegalArgumentException(
          "a work-group size must be a power of two from 32 to 1024, not " + groupSize);
    }
  }

  /// The work-groups that cover that many items.
  public int groups(long items) {
    return Math.toIntExact(Math.ceilDiv(items, groupSize));
  }

  /// How many reductions one stage can hold in local memory, beside its flags.
  int slots() {
    return Math.min(MOST_SLOTS, LOCAL_BYTES / (Long.BYTES * groupSize) - 1);
  }
}
