package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.perf.Lineup;
import dev.arrayfuse.internal.perf.engine.Peer;
import dev.arrayfuse.internal.perf.goal.Goal;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that say what the performance report times beside ArrayFuse.
final class LineupFlags {
  static final String ALL = "all";

  @Option(
      names = "--peers",
      paramLabel = "NAME",
      arity = "0..1",
      fallbackValue = ALL,
      split = ",",
      description = "Also time other engines: all, or those named. Maven fetches each once.")
  List<String> peers = new ArrayList<>();

  @Option(
      names = "--yardstick",
      paramLabel = "PROGRAM",
      description = "Also run this program of yours, which times the headline cases itself.")
  @Nullable Path yardstick;

  @Option(
      names = "--yardstick-batch-rows",
      paramLabel = "N",
      description = "Run the yardstick with this batch size too.")
  @Nullable Integer yardstickBatchRows;

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description =
          "What speed-ups are over: a peer, yardstick, unfused, by-hand or reference. Default: the first"
              + " of these that runs.")
  @Nullable String baseline;

  /// @param reads whether the input is the user's
  Lineup lineup(Scale scale, boolean reads) {
    if (reads && (!peers.isEmpty() || yardstick != null)) {
      throw Failure.usage("--peers and --yardstick know only the built-in cases, not --input.");
    }
    checkYardstick(scale);
    Lineup lineup =
        new Lineup(
            chosen("--peers", peers, Peer.values()), yardstick, yardstickBatchRows, baseline);
    if (baseline != null && !lineup.baselines().contains(baseline)) {
      throw Failure.usage(
          "The baseline '%s' is not in this run, which can have %s. --peers adds other engines."
              .formatted(baseline, String.join(", ", lineup.baselines())));
    }
    return lineup;
  }

  /// The constants that a flag names, or for [#ALL] all but the goals that need another engine.
  static <T extends Enum<T>> List<T> chosen(String flag, List<String> names, T[] constants) {
    List<T> all =
        Stream.of(constants)
            .filter(constant -> !constant.equals(Goal.SPARK) && !constant.equals(Goal.FILES))
            .toList();
    Map<String, List<T>> known = new LinkedHashMap<>(Map.of(ALL, all));
    for (T constant : constants) {
      known.put(constant.name().toLowerCase(Locale.ROOT), List.of(constant));
    }
    Set<T> chosen = new LinkedHashSet<>();
    for (String name : names) {
      List<T> named = known.get(name.toLowerCase(Locale.ROOT));
      if (named == null) {
        throw Failure.usage(
            "%s takes %s, not '%s'.".formatted(flag, String.join(", ", known.keySet()), name));
      }
      chosen.addAll(named);
    }
    return List.copyOf(chosen);
  }

  private void checkYardstick(Scale scale) {
    if (yardstickBatchRows != null) {
      EngineFlags.checkAtLeast("--yardstick-batch-rows", yardstickBatchRows, 1);
    }
    if (yardstick == null) {
      if (yardstickBatchRows != null) {
        throw Failure.usage("--yardstick-batch-rows needs --yardstick.");
      }
    } else if (!Files.isRegularFile(yardstick) || !Files.isExecutable(yardstick)) {
      throw Failure.failedRun("PATH_NOT_FOUND", "There is no program " + yardstick + ".");
    } else if (scale.length() != Rows.LENGTH || scale.shape() != Rows.DENSE) {
      throw Failure.usage("A yardstick has dense rows of 96 elements: drop --length and --shape.");
    }
  }
}
