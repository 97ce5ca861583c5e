package dev.arrayfuse.internal.perf.goal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.parity.random.Generator;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.internal.perf.engine.Dialogue;
import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.Rounds;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// A JVM of [Crowding]. Its arguments are the rows, how many random projections to run first, and
/// the warm-up's milliseconds. It replies once when it is ready, and then with a run's milliseconds
/// for each workload named on standard input.
final class Guest {

  private static final int EXPRESSIONS_EACH = 5;

  /// Enough that the JIT compiler sees each projection in its profiles.
  private static final int CALLS_EACH = 10;

  private Guest() {}

  /// The end of the process frees its memory.
  public static void main(String[] arguments) throws IOException {
    BufferAllocator allocator = new RootAllocator();
    int others = Integer.parseInt(arguments[1]);
    for (int number = 0; number < others; number++) {
      Recipe recipe =
          new Recipe(1, others * EXPRESSIONS_EACH, EXPRESSIONS_EACH, false, Recipe.ALL, false);
      Trial other = Generator.generate(recipe, number, allocator);
      other.data().read(allocator, batch -> run(other, batch, allocator));
    }
    Scale scale = Scale.of(Integer.parseInt(arguments[0]));
    InputTable input = Rows.DENSE.load(scale, allocator);
    Options options = Options.defaults().withBackend(Backend.CPU).withWorkers(1);
    Rounds rounds = new Rounds(1, Duration.ofMillis(Long.parseLong(arguments[2])));
    Map<Workload, OwnRun> trials = new EnumMap<>(Workload.class);
    System.out.println(Dialogue.REPLY + "ready");
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      Workload workload = Workload.valueOf(line.toUpperCase(Locale.ROOT));
      OwnRun trial = trials.get(workload);
      if (trial == null) {
        trial = Variant.ARRAYFUSE.prepare(Task.of(workload, input, options), allocator);
        trials.put(workload, trial);
        // Only this JVM can tell when its compiler is idle.
        rounds.warm(trial::run);
      }
      System.out.println(Dialogue.REPLY + trial.run());
    }
  }

  private static VectorSchemaRoot run(
      Trial trial, VectorSchemaRoot batch, BufferAllocator allocator) {
    Options options = trial.options().withBackend(Backend.CPU).withFallback(true);
    try (Projector projector = Projector.compile(batch.getSchema(), trial.select(), options)) {
      Projector bound = projector.bind(trial.parameters()).withRejects(_ -> {});
      for (int call = 0; call < CALLS_EACH; call++) {
        bound.evaluate(batch, allocator).close();
      }
    }
    return batch;
  }
}
