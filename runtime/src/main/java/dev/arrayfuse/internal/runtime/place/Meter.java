package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.runtime.exec.Fragment;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Counts what a query does.
public final class Meter {
  private final Tally tally = new Tally();
  private final Map<Backend, Long> batches = zeros();
  private final Map<Backend, Long> lambdas = zeros();
  private final Map<String, Long> fallbacks = new LinkedHashMap<>();
  private long operatorNanos;

  /// The plan whose loops the profile counts.
  private @Nullable PhysicalPlan shown;

  public Tally tally() {
    return tally;
  }

  synchronized void ran(PhysicalPlan plan, long nanos) {
    operatorNanos += nanos;
    if (shown == null || plan.usesDevice() || !shown.usesDevice()) {
      shown = plan;
    }
    for (Fragment fragment : plan.fragments()) {
      batches.merge(fragment.backend(), 1L, Long::sum);
      lambdas.merge(fragment.backend(), (long) fragment.lambdas(), Long::sum);
    }
    plan.fallbacks().forEach(this::fellBack);
  }

  synchronized void fellBack(String reason) {
    fallbacks.merge(reason, 1L, Long::sum);
  }

  public synchronized Counters snapshot() {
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

  public synchronized Profile profile() {
    int onDevice = loops(Backend.GPU);

    return new Profile(operatorNanos, loops(Backend.CPU) + onDevice, onDevice, tally);
  }

  /// How many loops over arrays run for each row on that back end, not counting those inside them.
  private int loops(Backend backend) {
    return shown == null
        ? 0
        : shown
            .fused()
            .filter(fragment -> fragment.backend() == backend)
            .mapToInt(fragment -> fragment.program().rows().inner().size())
            .sum();
  }

  private static Map<Backend, Long> zeros() {
    return new EnumMap<>(Map.of(Backend.CPU, 0L, Backend.GPU, 0L, Backend.REFERENCE, 0L));
  }
}
