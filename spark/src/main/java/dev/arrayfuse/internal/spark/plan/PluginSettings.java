package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.Backend;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.internal.SQLConf;

/// The session's `spark.arrayfuse` settings, as they are when a query is planned.
record PluginSettings(boolean enabled, Backend backend, boolean force, boolean explain) {
  static PluginSettings of(SQLConf conf) {
    List<Boolean> flag = List.of(true, false);
    return new PluginSettings(
        read(conf, "enabled", flag, true),
        read(conf, "backend", List.of(Backend.values()), Backend.AUTO),
        read(conf, "force", flag, false),
        read(conf, "explain", flag, false));
  }

  private static <T> T read(SQLConf conf, String name, List<T> choices, T usual) {
    String key = "spark.arrayfuse." + name;
    String given = conf.getConfString(key, usual.toString());
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(given.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s must be one of %s, not '%s'."
                        .formatted(key, choices.toString().toLowerCase(Locale.ROOT), given)));
  }
}
