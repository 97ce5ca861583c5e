package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.report.Chart.Bar;
import dev.arrayfuse.internal.perf.report.Chart.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The charts of a report.
public final class Charts {
  private static final String OURS = Variant.ARRAYFUSE.label();

  private Charts() {}

  /// ArrayFuse beside the peers or, if there are none, beside the baseline.
  public static String headline(Report report) {
    return times(
            report,
            each ->
                each.loops() == null
                    || List.of(OURS, Variant.GPU.label(), report.baseline())
                        .contains(each.engine()))
        .svg();
  }

  /// Those that have a bar.
  static List<Chart> all(Report report) {
    return Stream.of(times(report, _ -> true), fusion(report), device(report))
        .filter(chart -> !chart.groups().isEmpty())
        .toList();
  }

  private static Chart times(Report report, Predicate<Measurement> shown) {
    Host machine = report.machine();
    return new Chart(
        "Time, and how many times as fast ArrayFuse is. Each case has its own scale.",
        "Best of %s warm runs; threads: %s; %s, %s%s"
            .formatted(
                report.setup().runs(),
                report.setup().workers(),
                machine.processor(),
                machine.vectors(),
                machine.hasGpu() ? "; " + machine.device() : "; no GPU"),
        List.copyOf(report.engines().keySet()),
        groups(
            report,
            result ->
                result.measurements().stream()
                    .filter(shown)
                    .map(each -> bar(result, each))
                    .toList()));
  }

  private static Bar bar(CaseResult result, Measurement each) {
    String ratio =
        each.engine().equals(OURS) ? "" : " (" + result.describeSpeedUp(OURS, each.engine()) + ")";
    return new Bar(each.engine(), each.bestMs(), Numbers.of(each.bestMs()) + " ms" + ratio);
  }

  private static Chart fusion(Report report) {
    return new Chart(
        "Operator time with and without fusion",
        "The part of the best run that is spent in the loops",
        List.of("fused", "", "unfused"),
        groups(
            report,
            result ->
                FusionGain.of(result)
                    .map(
                        fusion ->
                            List.of(
                                bar("fused", fusion.fused().bestOperatorMs().orElseThrow()),
                                bar("unfused", fusion.unfused().bestOperatorMs().orElseThrow())))
                    .orElse(List.of())));
  }

  private static Chart device(Report report) {
    List<Group> groups = new ArrayList<>();
    for (CaseResult result : report.cases()) {
      for (Split split : result.splits()) {
        groups.add(
            new Group(
                result.name() + ", " + split.launcher(),
                List.of(
                    bar("upload", split.uploadMs()),
                    bar("kernels", split.kernelsMs()),
                    bar("download", split.downloadMs()))));
      }
    }
    return new Chart(
        "Where the time goes on the device",
        report.machine().device(),
        List.of("kernels", "upload", "download"),
        groups);
  }

  private static Bar bar(String series, double millis) {
    return new Bar(series, millis, Numbers.of(millis) + " ms");
  }

  private static List<Group> groups(Report report, Function<CaseResult, List<Bar>> bars) {
    return report.cases().stream()
        .map(result -> new Group(result.name(), bars.apply(result)))
        .filter(group -> !group.bars().isEmpty())
        .toList();
  }
}
