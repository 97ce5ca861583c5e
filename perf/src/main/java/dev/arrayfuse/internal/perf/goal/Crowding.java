package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.Settings;
import dev.arrayfuse.internal.perf.engine.Programs;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.Case;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/// A workload in a JVM that has run many other projections, against the same in a JVM that has run
/// nothing else. Both are [Guest]s, so that they can take turns.
final class Crowding {
  private static final int OTHERS = 200;

  private Crowding() {}

  static List<Finding> measure(Settings settings) throws IOException {
    List<Finding> findings = new ArrayList<>();
    if (settings.headlineCases().isEmpty()) {
      return findings;
    }
    try (Jvm crowded = new Jvm(settings, OTHERS)) {
      crowded.awaitReady();
      for (Case workload : settings.headlineCases()) {
        try (Jvm fresh = new Jvm(settings, 0)) {
          fresh.awaitReady();
          double[] best =
              settings.alternate(() -> crowded.millis(workload), () -> fresh.millis(workload));
          findings.add(
              Finding.timeRatio(
                  "After " + OTHERS + " other projections, over a fresh JVM",
                  workload.label(),
                  best[0],
                  best[1],
                  1.15));
        }
      }
    }
    return findings;
  }

  private static final class Jvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader replies;
    private final BufferedWriter requests;

    Jvm(Settings settings, int others) throws IOException {
      List<String> command = new ArrayList<>(List.of(Programs.java()));
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .filter(flag -> flag.startsWith("-X") && !flag.contains("Archive"))
          .forEach(command::add);
      command.addAll(
          List.of(
              "--add-modules=jdk.incubator.vector",
              "--add-opens=java.base/java.nio=ALL-UNNAMED",
              "--enable-native-access=ALL-UNNAMED",
              "--sun-misc-unsafe-memory-access=allow",
              "-classpath",
              System.getProperty("java.class.path"),
              Guest.class.getName(),
              String.valueOf(settings.scale().rows()),
              String.valueOf(others),
              String.valueOf(settings.warmUp().toMillis())));
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
      replies = process.inputReader();
      requests = process.outputWriter();
    }

    void awaitReady() throws IOException {
      reply();
    }

    double millis(Case workload) throws IOException {
      requests.write(workload.label() + "\n");
      requests.flush();
      return Double.parseDouble(reply());
    }

    private String reply() throws IOException {
      StringBuilder messages = new StringBuilder();
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (line.startsWith(Guest.REPLY)) {
          return line.substring(Guest.REPLY.length());
        }
        messages.append('\n').append(line);
      }
      throw Programs.failure("A second JVM has stopped:" + messages, null);
    }

    @Override
    public void close() {
      process.destroyForcibly();
    }
  }
}
