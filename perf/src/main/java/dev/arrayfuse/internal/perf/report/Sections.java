package dev.arrayfuse.internal.perf.report;

import static dev.arrayfuse.internal.perf.report.Numbers.NONE;

import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The tables of a report.
public final class Sections {
  private Sections() {}

  /// Those that have a row.
  public static List<Section> of(Report report) {
    return Stream.of(
            summary(report),
            setting(report),
            speed(report),
            fusion(report),
            bus(report),
            device(report),
            targets(report))
        .filter(section -> !section.rows().isEmpty())
        .toList();
  }

  private static Section summary(Report report) {
    List<List<String>> rows = new ArrayList<>();
    Optional.ofNullable(report.version())
        .ifPresent(version -> rows.add(List.of("ArrayFuse", version)));
    Optional.ofNullable(report.date()).ifPresent(date -> rows.add(List.of("Date", date)));
    for (String engine : report.engines().keySet()) {
      DoubleSummaryStatistics speedUps =
          report.cases().stream()
              .flatMap(result -> result.speedUp(Variant.ARRAYFUSE.label(), engine).stream())
              .mapToDouble(Double::doubleValue)
              .summaryStatistics();
      if (speedUps.getCount() > 0 && !engine.equals(Variant.ARRAYFUSE.label())) {
        rows.add(
            List.of(
                "Speed-up of arrayfuse over " + engine,
                Stream.of(speedUps.getMin(), speedUps.getMax())
                    .map(Numbers::times)
                    .distinct()
                    .collect(Collectors.joining(" to "))));
      }
    }
    if (!report.cases().isEmpty()) {
      rows.add(List.of("Checksums", report.mismatches().isEmpty() ? "none differs" : "DIFFER"));
    }
    if (!report.targets().isEmpty()) {
      rows.add(
          List.of(
              "Targets that hold",
              report.targets().stream().filter(Finding::holds).count()
                  + " of "
                  + report.targets().size()));
    }
    return new Section(
        "Summary",
        "`×` always says how many times as fast. After a best time stands its spread: how much longer the worst run took. `≈` marks a difference that is within the spread.",
        2,
        List.of("What", "Value"),
        rows);
  }

  private static String gain(Runs after, Runs before) {
    return Numbers.marked(
        Numbers.signedPercent(FusionGain.gain(after, before)), after.overlaps(before));
  }

  private static Section bus(Report report) {
    return new Section(
        report.machine().hasGpu()
            ? "The GPU's limits"
            : "The limits of the device, which is not a GPU",
        "GB/s. The bus is measured from and to pinned memory, and the memory by a kernel that copies.",
        1,
        List.of("Launcher", "Up", "Down", "Memory"),
        Objects.requireNonNullElse(report.limits(), List.<DeviceLimits>of()).stream()
            .map(
                each ->
                    List.of(
                        each.launcher(),
                        Numbers.of(each.upBytesPerSecond() / 1e9),
                        Numbers.of(each.downBytesPerSecond() / 1e9),
                        Numbers.of(each.memoryBytesPerSecond() / 1e9)))
            .toList());
  }

  private static Section setting(Report report) {
    Host machine = report.machine();
    Report.Setup setup = report.setup();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "Machine",
            "%s; cores: %s; %s".formatted(machine.processor(), machine.cores(), machine.system())));
    rows.add(List.of("JDK", machine.jdk()));
    rows.add(List.of("Vectors", machine.vectors()));
    rows.add(List.of("Device", machine.device()));
    rows.add(
        List.of(
            "Run",
            "backend %s; workers: %s; ANSI %s; min-group: %s; partitions: %s; warm runs: %s"
                .formatted(
                    setup.backend(),
                    setup.workers(),
                    setup.ansi() ? "on" : "off",
                    setup.minGroup(),
                    setup.partitions(),
                    setup.runs())));
    Report.Data data = setup.data();
    if (data != null) {
      rows.add(
          List.of(
              "Data",
              "%s rows; mean length: %s; rows in a batch: %s"
                  .formatted(data.shape(), data.length(), Numbers.count(data.batchRows()))));
    }
    report.engines().forEach((name, text) -> rows.add(List.of(name, text)));
    String note = machine.hasGpu() ? "" : "No figure here was measured on a GPU.";
    return new Section("Setting", note, 2, List.of("What", "Value"), rows);
  }

  private static Section speed(Report report) {
    List<List<String>> rows = new ArrayList<>();
    for (CaseResult result : report.cases()) {
      for (Measurement each : result.measurements()) {
        Measurement.Loops loops = each.loops();
        rows.add(
            List.of(
                result.name(),
                each.engine(),
                Numbers.count(result.rows()),
                String.valueOf(result.outputs()),
                Optional.ofNullable(each.coldMs()).map(Numbers::of).orElse(NONE),
                each.warmMs().stream().map(Numbers::of).collect(Collectors.joining("  ")),
                Numbers.of(each.meanMs()),
                Numbers.of(each.warm()),
                each.operatorMs().isEmpty() ? NONE : Numbers.of(each.operator()),
                result.describeSpeedUp(each.engine(), report.baseline()),
                Numbers.of(result.bytes() / each.bestMs() / 1e6),
                loops == null ? NONE : loops.onDevice() + " of " + loops.all(),
                each.checksums().word()));
      }
    }
    return new Section(
        "Speed",
        """
        Times are milliseconds, end to end: from batches in memory until every output has been \
        computed and dropped. The cold run also compiles. Operator time is the part that is spent in \
        the loops. It, the speed-up and GB/s (inputs and outputs) are those of the best warm run.""",
        2,
        List.of(
            "Case",
            "Engine",
            "Rows",
            "Outputs",
            "Cold",
            "Warm",
            "Mean",
            "Best",
            "Operator",
            "Speed-up over " + report.baseline(),
            "GB/s",
            report.machine().hasGpu() || !report.setup().backend().equals("gpu")
                ? "Loops on GPU"
                : "Loops on device",
            "Checksums"),
        rows);
  }

  private static Section fusion(Report report) {
    List<List<String>> rows = new ArrayList<>();
    for (CaseResult result : report.cases()) {
      FusionGain.of(result)
          .ifPresent(
              fusion ->
                  rows.add(
                      List.of(
                          result.name(),
                          fusion.loops(),
                          Numbers.of(fusion.unfused().operator()),
                          Numbers.of(fusion.fused().operator()),
                          gain(fusion.fused().operator(), fusion.unfused().operator()),
                          Numbers.of(fusion.unfused().warm()),
                          Numbers.of(fusion.fused().warm()),
                          gain(fusion.fused().warm(), fusion.unfused().warm()))));
    }
    return new Section(
        "Gain from fusion",
        """
        `--min-group 0` against the run's own setting. Both keep sharing and hoisting inside one \
        lambda. A gain is the share of the best unfused time that fusion saves.""",
        1,
        List.of(
            "Case",
            "Loops",
            "Operator, unfused",
            "Operator, fused",
            "Operator gain",
            "End to end, unfused",
            "End to end, fused",
            "End-to-end gain"),
        rows);
  }

  private static Section device(Report report) {
    List<List<String>> rows = new ArrayList<>();
    for (CaseResult result : report.cases()) {
      for (Split split : result.splits()) {
        rows.add(
            List.of(
                result.name(),
                split.launcher(),
                Numbers.of(split.uploadMs()),
                Numbers.of(split.kernelsMs()),
                Numbers.of(split.downloadMs()),
                Numbers.of(split.totalMs()),
                Numbers.of(split.overlapped()),
                Numbers.of(split.busMs()),
                Numbers.of(100 * split.busMs() / split.overlapped().best()) + "%",
                Numbers.of(split.allCores()),
                split.checksums().word()));
      }
    }
    return new Section(
        report.machine().hasGpu() ? "On the GPU" : "On the device, which is not a GPU",
        "Milliseconds. The first four are means, on one worker, of runs in which each phase ends before the next starts. Then come the best time with all workers, the least that the bus allows, its share of that time, and the CPU on all cores.",
        2,
        List.of(
            "Case",
            "Launcher",
            "Upload",
            "Kernels",
            "Download",
            "End to end",
            "All workers",
            "Bus limit",
            "Share",
            "CPU, all cores",
            "Checksums"),
        rows);
  }

  private static Section targets(Report report) {
    return new Section(
        "Targets",
        "They are set for one worker and 2,000,000 rows. Ratios are of the best times.",
        3,
        List.of("What", "Case", "From", "Measured", "Target", "Holds"),
        report.targets().stream()
            .map(
                finding ->
                    List.of(
                        finding.what(),
                        finding.subject(),
                        finding.detail(),
                        Numbers.of(finding.value()) + finding.unit(),
                        (finding.isCeiling() ? "at most " : "at least ")
                            + BigDecimal.valueOf(finding.limit())
                                .stripTrailingZeros()
                                .toPlainString()
                            + finding.unit(),
                        Numbers.marked(finding.holds() ? "yes" : "NO", finding.isClose())))
            .toList());
  }
}
