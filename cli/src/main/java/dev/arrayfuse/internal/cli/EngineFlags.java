package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that say how any projection is run.
final class EngineFlags {
  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (the default), cpu, gpu or reference.")
  @Nullable Backend backend;

  @Option(
      names = "--no-ansi",
      description = "Wrap on overflow and give null for a division by zero, with no error.")
  boolean noAnsi;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The session's time zone. Default: UTC.")
  @Nullable String timeZone;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Threads. Default: all cores; for perf, 1.")
  @Nullable Integer workers;

  @Option(
      names = "--min-group",
      paramLabel = "N",
      description = "The fewest lambdas worth one shared loop; 0 turns fusion off. Default: 2.")
  @Nullable Integer minGroup;

  @Option(names = "--no-fallback", description = "Refuse what the back end cannot run itself.")
  boolean noFallback;

  /// Empty unless the flag was given.
  Optional<Backend> backend() {
    return Optional.ofNullable(backend);
  }

  /// Whether any flag other than `--backend` was given.
  boolean hasSettings() {
    return noAnsi || noFallback || timeZone != null || workers != null || minGroup != null;
  }

  Options options() {
    Options options = Options.defaults().withAnsi(!noAnsi).withFallback(!noFallback);
    if (backend != null) {
      options = options.withBackend(backend);
    }
    if (timeZone != null) {
      options = options.withTimeZone(zone(timeZone));
    }
    if (workers != null) {
      checkAtLeast("--workers", workers, 1);
      options = options.withWorkers(workers);
    }
    if (minGroup != null) {
      checkAtLeast("--min-group", minGroup, 0);
      options = options.withMinGroup(minGroup);
    }
    return options;
  }

  static void checkAtLeast(String flag, long value, long least) {
    if (value < least) {
      throw Failure.usage(flag + " must be at least " + least + ", not " + value + ".");
    }
  }

  /// As in Spark, an offset's hours may have one digit, and `PST` and its kin are known.
  private static ZoneId zone(String id) {
    try {
      return ZoneId.of(id.replaceFirst("([+-])(\\d):", "$10$2:"), ZoneId.SHORT_IDS);
    } catch (DateTimeException _) {
      throw Failure.badCommand(
          "INVALID_TIMEZONE",
          "'%s' is no time zone. Give a region, such as Europe/Paris, or an offset, such as +01:00."
              .formatted(id));
    }
  }
}
