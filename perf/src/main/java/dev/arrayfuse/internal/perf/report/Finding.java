package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Runs;

/// A figure beside its target.
///
/// @param detail the measurements that it comes from
/// @param isCeiling whether `limit` is the most that is allowed, and not the least
/// @param isClose whether other runs than the best would put it on the limit's other side
public record Finding(
    String what,
    String subject,
    double value,
    String unit,
    double limit,
    boolean isCeiling,
    String detail,
    boolean isClose) {
  public static Finding atMost(
      String what, String subject, double value, String unit, double limit, String detail) {
    return new Finding(what, subject, value, unit, limit, true, detail, false);
  }

  public static Finding atLeast(
      String what, String subject, double value, String unit, double limit, String detail) {
    return new Finding(what, subject, value, unit, limit, false, detail, false);
  }

  /// A time, which should be at most `limit`.
  public static Finding time(
      String what, String subject, Runs millis, double limit, String detail) {
    return new Finding(
        what,
        subject,
        millis.best(),
        " ms",
        limit,
        true,
        Numbers.of(millis) + " ms, " + detail,
        millis.best() <= limit && limit < millis.worst());
  }

  /// One time over another, which should be at most `limit`.
  public static Finding timeRatio(
      String what, String subject, Runs time, Runs other, String unit, double limit) {
    return new Finding(
        what,
        subject,
        time.best() / other.best(),
        "",
        limit,
        true,
        against(time, other, unit),
        time.overlaps(other.times(limit)));
  }

  /// How many times as fast one is as another, which should be at least `limit`.
  public static Finding speedUp(
      String what, String subject, Runs millis, Runs other, double limit) {
    return new Finding(
        what,
        subject,
        other.best() / millis.best(),
        "×",
        limit,
        false,
        against(millis, other, "ms"),
        millis.times(limit).overlaps(other));
  }

  /// The percentage of another's time that is saved, which should be at least `limit`.
  public static Finding gain(String what, String subject, Runs millis, Runs other, double limit) {
    return new Finding(
        what,
        subject,
        FusionGain.gain(millis, other),
        "%",
        limit,
        false,
        against(millis, other, "ms"),
        millis.overlaps(other.times(1 - limit / 100)));
  }

  private static String against(Runs own, Runs other, String unit) {
    return Numbers.of(own) + " against " + Numbers.of(other) + " " + unit;
  }

  public boolean holds() {
    return isCeiling ? value <= limit : value >= limit;
  }
}
