package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.internal.hof.backend.Tally;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Counts what a query does.
final class Meter {
  private final Tally tally = new Tally();
  private final Map<Backend, Long> batches = zeros();
  private final Map<Backend, Long> lambdas = zeros();
  private final Map<String, Long> fallbacks = new LinkedHashMap<>();
  private long operatorNanos;

  /// The route whose loops the profile counts.
  private @Nullable Route shown;

  Tally tally() {
    return tally;
  }

  synchronized void ran(Route route, long nanos) {
    operatorNanos += nanos;
    if (shown == null || route.usesDevice() || !shown.usesDevice()) {
      shown = route;
    }
    for (Stage stage : route.stages()) {
      batches.merge(stage.backend(), 1L, Long::sum);
      lambdas.merge(stage.backend(), (long) stage.lambdas(), Long::sum);
    }
    route.fallbacks().forEach(this::fellBack);
  }

  synchronized void fellBack(String reason) {
    fallbacks.merge(reason, 1L, Long::sum);
  }

  synchronized Counters snapshot() {
    return new Counters(
        tally.bytesUp().sum(),
        tally.bytesDown().sum(),
        tally.launches().sum(),
        tally.explodes().sum(),
        tally.uploads().sum(),
        Collections.unmodifiableMap(new EnumMap<>(batches)),
        Collections.unmodifiableMap(new EnumMap<>(lambdas)),
        Collections.unmodifiableMap(new LinkedHashMap<>(fallbacks)));
  }

  synchronized Profile profile() {
    int onDevice = shown == null ? 0 : shown.loops(Backend.GPU);
    int onCpu = shown == null ? 0 : shown.loops(Backend.CPU);
    return new Profile(operatorNanos, onCpu + onDevice, onDevice, tally.phases());
  }

  private static Map<Backend, Long> zeros() {
    return new EnumMap<>(Map.of(Backend.CPU, 0L, Backend.GPU, 0L, Backend.REFERENCE, 0L));
  }
}
