package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.Lineup;
import dev.arrayfuse.internal.perf.Perf;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.goal.Goal;
import dev.arrayfuse.internal.perf.report.Charts;
import dev.arrayfuse.internal.perf.report.Comparison;
import dev.arrayfuse.internal.perf.report.Html;
import dev.arrayfuse.internal.perf.report.Json;
import dev.arrayfuse.internal.perf.report.Markdown;
import dev.arrayfuse.internal.perf.report.Report;
import dev.arrayfuse.internal.perf.report.Section;
import dev.arrayfuse.internal.perf.report.Sections;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "perf",
    description = "Time the built-in workloads or your own expressions, and write a report.",
    customSynopsis = "arrayfuse perf [--input FILE... --select EXPR...] [OPTIONS]",
    footer = {
      "",
      "Examples:",
      "  arrayfuse perf --html report.html --json today.json",
      "  arrayfuse perf --peers duckdb --cases events,embeddings",
      "  arrayfuse perf --compare today.json",
      "  arrayfuse perf --input in.parquet --select 'transform(a, x -> x + 1)'"
    })
final class PerfVerb implements Verb {
  @Mixin ScaleFlags scaleFlags = new ScaleFlags();

  @Option(names = "--runs", paramLabel = "N", description = "Warm runs of each engine. Default: 5.")
  int runs = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "MILLIS",
      description = "Before those, run until Java has compiled little for this long. Default: 500.")
  long warmUpMillis = 500;

  @Mixin LineupFlags lineupFlags = new LineupFlags();

  @Option(
      names = "--targets",
      paramLabel = "NAME",
      arity = "0..1",
      fallbackValue = LineupFlags.ALL,
      split = ",",
      description =
          "Measure the project's targets: all, or some of speed, shapes, latency, compile, startup,"
              + " crowded, allocation and resident. Only if named: files, against DuckDB, and spark, for the plugin.")
  List<String> targets = new ArrayList<>();

  @Option(names = "--markdown", paramLabel = "FILE", description = "Write the report as Markdown.")
  @Nullable Path markdown;

  @Option(names = "--json", paramLabel = "FILE", description = "Write it as JSON.")
  @Nullable Path json;

  @Option(names = "--html", paramLabel = "FILE", description = "Write it as a page with charts.")
  @Nullable Path html;

  @Option(names = "--svg", paramLabel = "FILE", description = "Write its headline chart.")
  @Nullable Path svg;

  @Option(
      names = "--compare",
      paramLabel = "OLD.json",
      description = "Show what has become slower since that report.")
  @Nullable Path compare;

  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin SelectFlags selectFlags = new SelectFlags();
  @Mixin EngineFlags engineFlags = new EngineFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) throws IOException {
    EngineFlags.checkAtLeast("--runs", runs, 1);
    EngineFlags.checkAtLeast("--warm-up", warmUpMillis, 0);
    if (standardReports() > 1) {
      throw Failure.usage("Only one report can go to standard output.");
    }
    // Engines are compared thread for thread, and a peer may not use all cores on a small input.
    Options options =
        engineFlags.options().withWorkers(Objects.requireNonNullElse(engineFlags.workers, 1));
    if (inputFlags.hasPaths()) {
      Request request = selectFlags.wholeRequest(options);
      try (LookupFiles lookups =
              LookupFiles.read(selectFlags.lookups, inputFlags, options.timeZone(), allocator);
          Input input = inputFlags.open(console, options.timeZone(), allocator)) {
        Overwrites overwrites =
            new Overwrites(console, input, inputFlags, selectFlags).protecting(lookups);
        report(
            List.of(new OwnCase(request.with(lookups), input)),
            options,
            overwrites,
            console,
            allocator);
      }
    } else if (!selectFlags.isEmpty() || inputFlags.ddl != null) {
      throw Failure.usage("Your own expressions need your own data: give --input a file.");
    } else {
      report(scaleFlags.cases(), options, new Overwrites(console), console, allocator);
    }
  }

  private long standardReports() {
    return Stream.of(markdown, json, html, svg)
        .filter(file -> file != null && Console.isStandard(file))
        .count();
  }

  private void report(
      List<Case> cases,
      Options options,
      Overwrites overwrites,
      Console console,
      BufferAllocator allocator)
      throws IOException {
    Scale scale = scaleFlags.scale(inputFlags.hasPaths());
    Lineup lineup = lineupFlags.lineup(scale, inputFlags.hasPaths());
    List<Goal> goals = LineupFlags.chosen("--targets", targets, Goal.values());
    if (!goals.isEmpty() && inputFlags.hasPaths()) {
      throw Failure.usage("The targets are for the built-in cases, and cannot go with --input.");
    }
    Duration warmUp = Duration.ofMillis(warmUpMillis);
    RaceSettings settings =
        new RaceSettings(cases, scale, options, runs, warmUp, allocator, console.err()::println);
    Report old = compare == null ? null : Json.read(compare);
    try (ReportFiles<Report> files = new ReportFiles<>(overwrites, console)) {
      files.open("--json", json, Json::of);
      // Only a newer JSON report may take the old one's place.
      if (compare != null) {
        overwrites.protect("--compare", compare);
      }
      if (lineup.yardstick() != null) {
        overwrites.protect("--yardstick", lineup.yardstick());
      }
      files.open("--markdown", markdown, report -> Markdown.of(sections(report, old)));
      files.open("--html", html, report -> Html.of(report, sections(report, old)));
      files.open("--svg", svg, Charts::headline);
      if (standardReports() == 0) {
        files.print(report -> Markdown.of(sections(report, old)));
      }
      Report report = Perf.run(settings, lineup, goals);
      files.write(report);
      if (!report.mismatches().isEmpty()) {
        throw Failure.failedRun(
            "CHECKSUM_MISMATCH",
            "The answers differ.\n  " + String.join("\n  ", report.mismatches()));
      }
    }
  }

  private static List<Section> sections(Report report, @Nullable Report old) {
    List<Section> sections = new ArrayList<>(Sections.of(report));
    if (old != null) {
      sections.add(Comparison.of(old, report));
    }
    return sections;
  }
}
