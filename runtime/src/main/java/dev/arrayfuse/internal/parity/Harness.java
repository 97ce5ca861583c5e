package dev.arrayfuse.internal.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.parity.Findings.Mismatch;
import dev.arrayfuse.internal.parity.Findings.Totals;
import dev.arrayfuse.internal.parity.Findings.Verdict;
import dev.arrayfuse.internal.parity.random.Generator;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.trial.Observation;
import dev.arrayfuse.internal.parity.trial.Observation.Ran;
import dev.arrayfuse.internal.parity.trial.Sample;
import dev.arrayfuse.internal.parity.trial.Setup;
import dev.arrayfuse.internal.parity.trial.Subject;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.internal.runtime.Projectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// One parity check.
public final class Harness {
  /// One fault tends to show in many projections, and shrinking is slow.
  private static final int MOST_SHRUNK = 10;

  private static final int MOST_ROWS_SHOWN = 8;

  private record Place(String projection, Backend backend) {}

  private final Setup setup;
  private final Consumer<Findings> progress;
  private final Map<Place, Verdict> verdicts = new LinkedHashMap<>();
  private Totals totals = Totals.NONE;
  private int shrunk;

  public Harness(Setup setup, Consumer<Findings> progress) {
    this.setup = setup;
    this.progress = progress;
  }

  public Findings check(Recipe recipe) {
    Device device = setup.device();
    // Falling back would compare the reference with itself. Only a device's real gaps excuse it.
    boolean fallback = device != null && !device.missingFeatures().isEmpty();
    for (int number : recipe.numbers()) {
      BufferAllocator allocator = new RootAllocator();
      Trial trial = Generator.generate(recipe, number, allocator);
      totals = totals.plus(new Totals(1, trial.select().size(), 0, 0, 0, 0));
      String name = "projection " + number;
      try (Round round =
          new Round(name, allocator, (_, backend) -> Commands.of(recipe, number, backend))) {
        if (recipe.isWide(number)) {
          round.subjects.forEach(Subject::excuseDevice);
        }
        round.run(trial.with(trial.options().withFallback(fallback)));
      }
      // Memory that a back end has leaked is in the findings, and closing would only raise it
      // again.
      if (allocator.getAllocatedMemory() == 0 || findings().mismatches().isEmpty()) {
        allocator.close();
      }
    }
    return findings();
  }

  public Findings check(
      ArrowReader input,
      List<String> inputArguments,
      List<String> select,
      Options options,
      Map<String, ?> parameters,
      BufferAllocator allocator)
      throws IOException {
    VectorSchemaRoot batch = input.getVectorSchemaRoot();
    int outputs = Projectors.resolve(batch.getSchema(), input, select, options).result().size();
    totals = new Totals(1, outputs, 0, 0, 0, 0);
    try (Round round =
        new Round(
            "the select list",
            allocator,
            (trial, backend) -> Commands.of(inputArguments, trial, backend))) {
      round.raisesRefusals = true;
      while (!round.subjects.isEmpty() && input.loadNextBatch()) {
        batch = input.getVectorSchemaRoot();
        Sample data =
            new ReaderSample(batch.getFieldVectors(), input, totals.rows(), 0, batch.getRowCount());
        round.run(new Trial(select, options, parameters, data));
      }
    }
    return findings();
  }

  private Findings findings() {
    return new Findings(setup, totals, List.copyOf(verdicts.values()));
  }

  /// The batches of one projection.
  private final class Round implements AutoCloseable {
    private final String name;
    private final Referee referee;
    private final BiFunction<Trial, Backend, String> command;

    /// The back ends that have agreed so far.
    private final List<Subject> subjects = new ArrayList<>();

    /// Whether the reference's refusal is the user's fault and not ours.
    private boolean raisesRefusals;

    Round(String name, BufferAllocator allocator, BiFunction<Trial, Backend, String> command) {
      this.name = name;
      this.referee = new Referee(allocator);
      this.command = command;
      setup.backends().forEach(backend -> subjects.add(new Subject(backend, setup.device())));
    }

    void run(Trial trial) {
      Map<Subject, Difference> differences =
          trial.data().read(referee.allocator(), batch -> compare(trial, batch));
      differences.forEach(
          (subject, difference) -> {
            record(subject.backend(), shrink(subject, trial, difference));
            subjects.remove(subject);
            subject.close();
          });
      progress.accept(findings());
    }

    private Map<Subject, Difference> compare(Trial trial, VectorSchemaRoot batch) {
      Map<Subject, Difference> differences = new LinkedHashMap<>();
      try (Observation expected = referee.expect(trial, batch)) {
        if (expected instanceof Ran ran) {
          totals = totals.plus(new Totals(0, 0, batch.getRowCount(), ran.rejected().size(), 0, 0));
          for (Subject subject : subjects) {
            referee
                .judge(subject, trial, batch, ran)
                .ifPresent(found -> differences.put(subject, found));
            record(subject.backend(), null);
            if (subject.backend() == Backend.GPU) {
              totals =
                  totals.plus(new Totals(0, 0, 0, 0, subject.lambdas(), subject.lambdasOnDevice()));
            }
          }
        } else if (raisesRefusals && expected instanceof Observation.Refused(var error)) {
          throw error;
        } else {
          record(
              Backend.REFERENCE,
              describe(Backend.REFERENCE, Difference.ofNoResult(expected), trial, trial));
          dropSubjects();
        }
      }
      return differences;
    }

    private Mismatch shrink(Subject subject, Trial trial, Difference difference) {
      // Each attempt at a leak would leak more.
      if (difference.kind() == Difference.Kind.LEAK || ++shrunk > MOST_SHRUNK) {
        return describe(subject.backend(), difference, trial, trial);
      }
      Shrinker shrinker = new Shrinker(referee, subject, trial, difference);
      shrinker.shrink();
      // A command reads the whole input, where the smaller projection might not show it.
      Trial onAllRows = shrinker.trial().with(trial.data());
      Optional<Difference> repeated = referee.judge(subject, onAllRows);
      return describe(
          subject.backend(),
          shrinker.difference(),
          shrinker.trial(),
          repeated.isPresent() ? onAllRows : trial);
    }

    private Mismatch describe(
        Backend backend, Difference difference, Trial small, Trial repeatable) {
      Sample data = small.data();
      return data.read(
          referee.allocator(),
          batch ->
              new Mismatch(
                  name,
                  backend,
                  difference,
                  small.select(),
                  Commands.settings(small),
                  ArrowTypes.columns(batch.getSchema(), data.dictionaries()).stream()
                      .map(column -> column.quotedName() + " " + column.type().sql())
                      .collect(Collectors.joining(", ")),
                  data.rows(),
                  IntStream.range(0, Math.min(data.rows(), MOST_ROWS_SHOWN))
                      .mapToObj(row -> show(batch, row))
                      .toList(),
                  data.remark(),
                  command.apply(repeatable, backend)));
    }

    private void record(Backend backend, @Nullable Mismatch mismatch) {
      verdicts.put(new Place(name, backend), new Verdict(name, backend, mismatch));
    }

    private void dropSubjects() {
      subjects.forEach(Subject::close);
      subjects.clear();
    }

    @Override
    public void close() {
      dropSubjects();
      referee.close();
    }
  }

  private static String show(VectorSchemaRoot batch, int row) {
    return batch.getFieldVectors().stream()
        .map(vector -> vector.getName() + " = " + Cells.show(vector.getObject(row)))
        .collect(Collectors.joining(", "));
  }
}
