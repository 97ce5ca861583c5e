package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Phases;
import dev.arrayfuse.internal.perf.engine.Contender;
import dev.arrayfuse.internal.perf.engine.HandFused;
import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.Measurement;
import dev.arrayfuse.internal.perf.report.Split;
import dev.arrayfuse.internal.perf.report.Verdict;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.Checksummer;
import dev.arrayfuse.internal.runtime.place.Profile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// All the contenders on one case. The first is checked against the reference evaluator on the
/// first rows, and every other against the first on all the rows.
final class Heat implements AutoCloseable {
  /// The reference is too slow for more.
  private static final int REFERENCE_ROWS = 512;

  private final Task task;
  private final RaceSettings settings;
  private final List<Entrant> entrants = new ArrayList<>();
  private List<Checksum> expected = List.of();
  private long bytes;

  private static final class Entrant {
    final String name;
    final TimedRun trial;
    final List<Double> warm = new ArrayList<>();
    final List<Double> operator = new ArrayList<>();
    @Nullable Double cold;
    Verdict verdict = Verdict.UNCHECKED;

    Entrant(String name, TimedRun trial) {
      this.name = name;
      this.trial = trial;
    }
  }

  Heat(Task task, RaceSettings settings) {
    this.task = task;
    this.settings = settings;
  }

  /// Makes the contender's cold run, checks its answers, and warms it up.
  void enter(Contender contender) throws IOException {
    TimedRun trial = contender.prepare(task).orElse(null);
    if (trial == null) {
      return;
    }
    Entrant entrant = new Entrant(contender.name(), trial);
    entrants.add(entrant);
    entrant.cold = trial.startsCold() ? trial.run() : null;
    Optional<List<Checksum>> checksums = trial.checksums();
    if (entrants.size() == 1 && trial instanceof OwnRun first) {
      expected = checksums.orElseThrow();
      bytes = first.bytes();
      entrant.verdict = againstReference(first);
    } else if (checksums.isPresent()) {
      entrant.verdict = Verdict.of(expected, checksums.get(), task.types());
    }
    if (trial instanceof OwnRun || contender instanceof HandFused) {
      settings.rounds().warm(trial::run);
    }
  }

  private Verdict againstReference(OwnRun trial) {
    try (Batch head = task.input().batches().getFirst().head(REFERENCE_ROWS, settings.allocator());
        OwnRun reference = Variant.REFERENCE.prepare(task, settings.allocator())) {
      return Verdict.of(checksums(reference, head), checksums(trial, head), task.types());
    }
  }

  private List<Checksum> checksums(OwnRun trial, Batch batch) {
    Checksummer sums = new Checksummer(task.types().size());
    trial.evaluate(batch, sums::add);
    return sums.checksums();
  }

  void round() throws IOException {
    for (Entrant entrant : entrants) {
      if (entrant.trial instanceof OwnRun own && own.hasOperatorTime()) {
        long before = own.profile().operatorNanos();
        entrant.warm.add(own.run());
        entrant.operator.add((own.profile().operatorNanos() - before) / 1e6);
      } else {
        entrant.warm.add(entrant.trial.run());
      }
    }
  }

  CaseResult result(List<Device> devices) throws IOException {
    List<Split> splits = new ArrayList<>();
    for (Device device : devices) {
      split(device).ifPresent(splits::add);
    }
    return new CaseResult(
        task.workload().label(),
        task.workload().select(),
        task.types().size(),
        task.input().rows(),
        bytes,
        entrants.stream().map(Heat::measurement).toList(),
        splits);
  }

  private static Measurement measurement(Entrant entrant) {
    Profile profile = entrant.trial instanceof OwnRun own ? own.profile() : null;
    return new Measurement(
        entrant.name,
        entrant.cold,
        entrant.warm,
        entrant.operator,
        profile == null ? null : new Measurement.Loops(profile.deviceLoops(), profile.loops()),
        entrant.verdict);
  }

  /// From runs of their own, since the device is made to finish each phase before the next. Empty
  /// if nothing of the case runs on the device.
  private Optional<Split> split(Device device) throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    try (OwnRun phased = run(Backend.GPU, 1, device);
        OwnRun overlapped = run(Backend.GPU, cores, device);
        OwnRun cpu = run(Backend.CPU, cores, null)) {
      Verdict verdict = Verdict.of(expected, overlapped.checksums().orElseThrow(), task.types());
      if (overlapped.profile().deviceLoops() == 0) {
        return Optional.empty();
      }
      Counters once = overlapped.projector().counters();
      double busMs =
          1e3
              * Math.max(
                  once.bytesUp() / device.speeds().upBytesPerSecond(),
                  once.bytesDown() / device.speeds().downBytesPerSecond());
      Runs[] all = settings.rounds().alternate(overlapped::run, cpu::run);
      phased.run();
      Phases phases = phased.profile().tally().phases();
      phases.startTiming();
      double total = 0;
      for (int run = 0; run < settings.runs(); run++) {
        total += phased.run();
      }
      double nanosToMeanMillis = 1e-6 / settings.runs();
      return Optional.of(
          new Split(
              device.launcher(),
              phases.nanos(Phases.Phase.UPLOAD) * nanosToMeanMillis,
              phases.nanos(Phases.Phase.KERNELS) * nanosToMeanMillis,
              phases.nanos(Phases.Phase.DOWNLOAD) * nanosToMeanMillis,
              total / settings.runs(),
              verdict,
              all[0].figures(),
              busMs,
              all[1].figures()));
    }
  }

  /// Several workers get a stream, which shares out small batches too.
  private OwnRun run(Backend backend, int workers, @Nullable Device device) {
    return new OwnRun(
        task,
        task.options().withBackend(backend).withWorkers(workers),
        workers > 1,
        device,
        settings.allocator());
  }

  @Override
  public void close() throws IOException {
    for (Entrant entrant : entrants) {
      entrant.trial.close();
    }
  }
}
