package dev.arrayfuse.internal.cli;

import java.util.Locale;

/// Numbers as people read them.
final class Figures {
  private Figures() {}

  /// `1 row`, `12,000 rows`.
  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /// `950`, `12.3 k`, `4.5 M`.
  static String rounded(double amount) {
    if (amount < 1e3) {
      return Long.toString(Math.round(amount));
    }
    int thousands = Math.min((int) Math.log10(amount) / 3, 3);
    return String.format(
        Locale.ROOT, "%.1f %c", amount / Math.pow(1e3, thousands), "kMG".charAt(thousands - 1));
  }

  /// `35 ms`, `4.2 s`, `3 min 7 s`, `2 h 5 min`.
  static String time(double seconds) {
    long whole = Math.round(seconds);
    if (whole >= 3600) {
      return whole / 3600 + " h " + whole % 3600 / 60 + " min";
    }
    if (whole >= 60) {
      return whole / 60 + " min " + whole % 60 + " s";
    }
    return seconds < 1
        ? Math.round(seconds * 1e3) + " ms"
        : String.format(Locale.ROOT, "%.1f s", seconds);
  }
}
