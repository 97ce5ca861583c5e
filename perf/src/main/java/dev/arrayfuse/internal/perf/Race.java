package dev.arrayfuse.internal.perf;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.perf.engine.Contender;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Times every contender on every case. They take turns, round after round, so that a busy spell of
/// the machine slows them alike.
final class Race {
  private final RaceSettings settings;
  private final List<Contender> contenders;
  private final List<Device> devices;
  private final List<CaseResult> results = new ArrayList<>();

  /// @param contenders ArrayFuse's `evaluate` first
  /// @param devices those on which each case's time is also split
  Race(RaceSettings settings, List<Contender> contenders, List<Device> devices) {
    this.settings = settings;
    this.contenders = contenders;
    this.devices = devices;
  }

  List<CaseResult> run() throws IOException {
    Map<TableSource, List<Case>> byInput = new LinkedHashMap<>();
    for (Case workload : settings.cases()) {
      byInput
          .computeIfAbsent(workload.dataset(settings.scale()), _ -> new ArrayList<>())
          .add(workload);
    }
    for (Map.Entry<TableSource, List<Case>> group : byInput.entrySet()) {
      String names = group.getValue().stream().map(Case::label).collect(Collectors.joining(", "));
      tell("loading the input of " + names);
      try (InputTable input = group.getKey().load(settings.scale(), settings.allocator())) {
        run(group.getValue(), input);
      }
    }
    return results;
  }

  private void run(List<Case> cases, InputTable input) throws IOException {
    List<Heat> heats = new ArrayList<>();
    try {
      for (Case workload : cases) {
        tell(workload.label() + ": cold runs, checksums and warm-up");
        Heat heat = new Heat(Task.of(workload, input, settings.options()), settings);
        heats.add(heat);
        for (Contender contender : contenders) {
          heat.enter(contender);
        }
      }
      for (int round = 1; round <= settings.runs(); round++) {
        tell("round " + round + " of " + settings.runs());
        for (Heat heat : heats) {
          heat.round();
        }
      }
      for (Heat heat : heats) {
        results.add(heat.result(devices));
      }
    } finally {
      for (Heat heat : heats) {
        heat.close();
      }
    }
  }

  private void tell(String step) {
    settings
        .progress()
        .accept("%s of %s cases done; %s".formatted(results.size(), settings.cases().size(), step));
  }
}
