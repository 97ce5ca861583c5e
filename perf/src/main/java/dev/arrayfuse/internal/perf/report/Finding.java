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

  public boolean holds() {
    return isCeiling ? value <= limit : value >= limit;
  }
}
