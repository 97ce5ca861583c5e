package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.perf.engine.Contender;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.goal.Goal;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.DeviceLimits;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Host;
import dev.arrayfuse.internal.perf.report.Report;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// Makes the report.
public final class Perf {
  private Perf() {}

  /// Times the cases, unless there are goals and [Goal#SPEED] is not among them.
  public static Report run(RaceSettings settings, Lineup lineup, List<Goal> goals)
      throws IOException {
    Map<String, String> engines = new LinkedHashMap<>();
    List<CaseResult> cases =
        goals.isEmpty() || goals.contains(Goal.SPEED) ? race(settings, lineup, engines) : List.of();
    List<Finding> findings = new ArrayList<>();
    for (Goal goal : goals) {
      settings.progress().accept("Targets: " + goal.name().toLowerCase(Locale.ROOT));
      findings.addAll(goal.measure(settings, cases));
    }
    return new Report(
        Host.describe(),
        setup(settings),
        engines,
        lineup.baselineName(),
        cases,
        findings,
        Objects.requireNonNullElse(
            Perf.class.getPackage().getImplementationVersion(), "an unreleased build"),
        LocalDate.now(ZoneOffset.UTC).toString(),
        devices(settings).stream().map(DeviceLimits::of).toList());
  }

  private static List<CaseResult> race(
      RaceSettings settings, Lineup lineup, Map<String, String> engines) throws IOException {
    List<Contender> contenders = new ArrayList<>();
    try {
      lineup.open(settings, contenders);
      contenders.forEach(contender -> engines.put(contender.name(), contender.description()));
      return new Race(settings, contenders, devices(settings)).run();
    } finally {
      for (Contender contender : contenders) {
        contender.close();
      }
    }
  }

  private static List<Device> devices(RaceSettings settings) {
    return usesDevice(settings) ? Devices.bestByLauncher() : List.of();
  }

  /// A CPU that poses as a device is timed only when asked for.
  static boolean usesDevice(RaceSettings settings) {
    Backend backend = settings.options().backend();
    return backend == Backend.GPU
        || (backend == Backend.AUTO
            && Devices.discover().devices().stream().limit(1).anyMatch(Device::isGpu));
  }

  private static Report.Setup setup(RaceSettings settings) {
    Scale scale = settings.scale();
    return new Report.Setup(
        settings.options().backend().name().toLowerCase(Locale.ROOT),
        settings.options().workers(),
        settings.options().ansi(),
        settings.options().minGroup(),
        scale.partitions(),
        settings.runs(),
        settings.cases().stream().anyMatch(Cases.ALL::contains)
            ? new Report.Data(
                scale.length(), scale.shape().name().toLowerCase(Locale.ROOT), scale.batchRows())
            : null);
  }
}
