package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.parity.Parity;
import dev.arrayfuse.parity.ParityReport;
import dev.arrayfuse.parity.RandomCases;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "parity",
    description = "Check that the CPU and the GPU give the reference evaluator's answers.",
    customSynopsis = {
      "arrayfuse parity [--seed N] [--expressions N] [OPTIONS]",
      "       arrayfuse parity --input FILE... --select EXPR... [OPTIONS]"
    },
    footer = {
      "",
      "Without --input it checks random expressions on generated data. Without",
      "--backend it checks the CPU, and the GPU too if there is a device.",
      "",
      "Examples:",
      "  arrayfuse parity --require-gpu",
      "  arrayfuse parity --seed 7 --expressions 300 --failing --junit-xml parity.xml",
      "  arrayfuse parity --input in.parquet --select 'transform(a, x -> exp(x))'"
    })
final class ParityVerb implements Verb {
  private static final long SEED = 1;
  private static final int EXPRESSIONS = 100;

  @Option(names = "--seed", paramLabel = "N", description = "Of the random cases. Default: 1.")
  @Nullable Long seed;

  @Option(
      names = "--expressions",
      paramLabel = "N",
      description = "How many random expressions. Default: 100.")
  @Nullable Integer expressions;

  @Option(names = "--failing", description = "Generate expressions that fail on some rows.")
  boolean failing;

  @Option(
      names = "--numbers-only",
      description = "Generate only the types and functions that a device runs itself.")
  boolean numbersOnly;

  @Option(
      names = "--per-projection",
      paramLabel = "N",
      description = "Expressions in one projection. Default: 20, or 1 with --failing.")
  @Nullable Integer perProjection;

  @Option(
      names = "--projection",
      paramLabel = "N",
      description = "Check only the projection of this number, from 0.")
  @Nullable Integer projection;

  @Option(
      names = "--require-gpu",
      description = "Fail unless there is a real GPU and a lambda ran on it.")
  boolean requireGpu;

  @Option(names = "--junit-xml", paramLabel = "FILE", description = "Write a JUnit XML report.")
  @Nullable Path junitXml;

  @Option(names = "--json", paramLabel = "FILE", description = "Write a JSON report.")
  @Nullable Path json;

  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin SelectFlags selectFlags = new SelectFlags();
  @Mixin EngineFlags engineFlags = new EngineFlags();

  private interface Check {
    ParityReport run() throws IOException;
  }

  @Override
  public void execute(Console console, BufferAllocator allocator) throws IOException {
    Parity parity = Parity.defaults().withRequireGpu(requireGpu);
    Backend backend = engineFlags.backend().orElse(null);
    if (backend == Backend.REFERENCE) {
      throw Failure.usage("Parity compares with the reference. Give --backend cpu, gpu or auto.");
    }
    if (backend != null) {
      parity = parity.withBackends(backend);
    }
    if (standardReports() > 1) {
      throw Failure.usage("Only one report can go to standard output.");
    }
    ParityReport report =
        inputFlags.hasPaths()
            ? checkInput(parity, console, allocator)
            : checkRandom(parity, console);

    if (!report.passed()) {
      throw Failure.failedRun(
          "PARITY_FAILED",
          report.mismatches().isEmpty()
              ? "The check did not run on the device that was asked for. The report says why."
              : "The back ends differ from the reference in %s."
                  .formatted(Figures.count(report.mismatches().size(), "case")));
    }
  }

  private long standardReports() {
    return Stream.of(junitXml, json).filter(Objects::nonNull).filter(Console::isStandard).count();
  }

  private ParityReport checkInput(Parity parity, Console console, BufferAllocator allocator)
      throws IOException {
    if (failing
        || numbersOnly
        || Stream.of(seed, expressions, perProjection, projection).anyMatch(Objects::nonNull)) {
      throw Failure.usage(
          "--seed, --expressions, --failing, --numbers-only, --per-projection and --projection are"
              + " for random cases, and cannot go with --input.");
    }
    Request written = selectFlags.wholeRequest(engineFlags.options());
    try (Progress progress = Progress.start(console, "row");
        LookupFiles lookups =
            LookupFiles.read(
                selectFlags.lookups, inputFlags, written.options().timeZone(), allocator);
        Input input = inputFlags.open(console, written.options().timeZone(), allocator)) {
      Request request = written.with(lookups);
      List<String> arguments = new ArrayList<>(inputFlags.arguments());
      selectFlags.lookups.forEach(flag -> arguments.addAll(List.of("--lookup", flag)));
      Options options = request.declaringParameters();
      Failure.blamingCommand(
          () ->
              Projectors.resolve(input.schema(), input.dictionaries(), request.select(), options));
      progress.follow(input::progress);
      Parity following =
          parity
              .withInputArguments(arguments)
              .withProgress(report -> progress.add(report.rows() - progress.done()));
      return report(
          () ->
              following.check(
                  input.read(), request.select(), options, request.parameters(), allocator),
          new Overwrites(console, input, inputFlags, selectFlags).protecting(lookups),
          progress,
          console);
    }
  }

  private ParityReport checkRandom(Parity parity, Console console) throws IOException {
    if (!selectFlags.isEmpty() || inputFlags.ddl != null) {
      throw Failure.usage("Your own expressions need your own data: give --input a file.");
    }
    int count = Objects.requireNonNullElse(expressions, EXPRESSIONS);
    RandomCases cases = cases(count);
    if (engineFlags.hasSettings()) {
      console.err().println("Random cases choose their own settings: only --backend applies.");
    }
    try (Progress progress = Progress.start(console, "expression")) {
      progress.follow(() -> OptionalDouble.of((double) progress.done() / count));
      Parity following =
          parity.withProgress(report -> progress.add(report.expressions() - progress.done()));
      return report(() -> following.check(cases), new Overwrites(console), progress, console);
    }
  }

  private RandomCases cases(int count) {
    EngineFlags.checkAtLeast("--expressions", count, 1);
    long chosen = Objects.requireNonNullElse(seed, SEED);
    RandomCases cases =
        (failing ? RandomCases.failing(chosen, count) : RandomCases.of(chosen, count))
            .withNumbersOnly(numbersOnly);
    if (perProjection != null) {
      EngineFlags.checkAtLeast("--per-projection", perProjection, 1);
      cases = cases.withPerProjection(perProjection);
    }
    try {
      return projection == null ? cases : cases.withProjection(projection);
    } catch (IllegalArgumentException e) {
      throw Failure.usage("In --projection, " + e.getMessage() + ".");
    }
  }

  private ParityReport report(
      Check check, Overwrites overwrites, Progress progress, Console console) throws IOException {
    try (ReportFiles<ParityReport> files = new ReportFiles<>(overwrites, console)) {
      files.open("--junit-xml", junitXml, ParityReport::junitXml);
      files.open("--json", json, ParityReport::json);
      if (standardReports() == 0) {
        files.print(report -> report.text().stripTrailing() + "\n");
      }
      ParityReport report = check.run();
      progress.close();
      files.write(report);
      return report;
    }
  }
}
