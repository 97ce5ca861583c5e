package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.Dialogue;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Subprocesses;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.Case;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// A workload in a JVM that has run many other projections, against the same in a JVM that has run
/// nothing else. Both are [Guest]s, so that they can take turns.
final class Crowding {
  private static final int OTHERS = 200;

  private Crowding() {}

  static List<Finding> measure(RaceSettings settings) throws IOException {
    List<Finding> findings = new ArrayList<>();
    if (settings.headlineCases().isEmpty()) {
      return findings;
    }
    try (Dialogue crowded = start(settings, OTHERS)) {
      crowded.awaitReply();
      for (Case workload : settings.headlineCases()) {
        try (Dialogue fresh = start(settings, 0)) {
          fresh.awaitReply();
          Runs[] runs =
              settings
                  .rounds()
                  .alternate(() -> millis(crowded, workload), () -> millis(fresh, workload));
          findings.add(
              Finding.timeRatio(
                  "After " + OTHERS + " other projections, over a fresh JVM",
                  workload.label(),
                  runs[0],
                  runs[1],
                  "ms",
                  1.15));
        }
      }
    }
    return findings;
  }

  static Dialogue start(RaceSettings settings, int others) throws IOException {
    List<String> command = new ArrayList<>(Subprocesses.java());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("-X") && !flag.contains("Archive"))
        .forEach(command::add);
    Collections.addAll(
        command,
        "--add-modules=jdk.incubator.vector",
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--enable-native-access=ALL-UNNAMED",
        "-Dsun.misc.unsafe.memory.access=allow",
        "-classpath",
        System.getProperty("java.class.path"),
        Guest.class.getName(),
        String.valueOf(settings.scale().rows()),
        String.valueOf(others),
        String.valueOf(settings.warmUp().toMillis()));
    return new Dialogue("A second JVM", new ProcessBuilder(command));
  }

  private static double millis(Dialogue guest, Case workload) throws IOException {
    return Double.parseDouble(guest.ask(workload.label()));
  }
}
