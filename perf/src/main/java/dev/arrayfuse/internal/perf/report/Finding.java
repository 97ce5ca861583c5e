package dev.arrayfuse.internal.perf.report;

/// A figure beside its target.
///
/// @param detail the measurements that it comes from
/// @param isCeiling whether `limit` is the most that is allowed, and not the least
public record Finding(
    String what,
    String subject,
    double value,
    String unit,
    double limit,
    boolean isCeiling,
    String detail) {
  public static Finding atMost(
      String what, String subject, double value, String unit, double limit, String detail) {
    return new Finding(what, subject, value, unit, limit, true, detail);
  }

  public static Finding atLeast(
      String what, String subject, double value, String unit, double limit, String detail) {
    return new Finding(what, subject, value, unit, limit, false, detail);
  }

  /// One time over another, which should be at most `limit`.
  public static Finding timeRatio(
      String what, String subject, double millis, double otherMillis, double limit) {
    return atMost(what, subject, millis / otherMillis, "×", limit, against(millis, otherMillis));
  }

  public static String against(double millis, double otherMillis) {
    return Numbers.of(millis) + " against " + Numbers.of(otherMillis) + " ms";
  }

  public boolean holds() {
    return isCeiling ? value <= limit : value >= limit;
  }
}
