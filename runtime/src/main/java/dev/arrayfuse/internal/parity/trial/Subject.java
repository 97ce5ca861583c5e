package dev.arrayfuse.internal.parity.trial;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.parity.trial.Observation.RowError;
import dev.arrayfuse.internal.runtime.Projectors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// One back end under test. It keeps its last projector, since a device is slow to compile.
public final class Subject implements AutoCloseable {
  private record Key(List<String> select, Options options, Schema schema) {}

  /// What `now()` gives on every back end, and in every run.
  private static final Instant TIME = Instant.parse("2024-02-29T23:59:59.999999Z");

  private final Backend backend;
  private final @Nullable Device device;
  private boolean mayFallBack;
  private @Nullable Key key;
  private @Nullable Projector projector;
  private long lambdas;
  private long lambdasOnDevice;

  public Subject(Backend backend, @Nullable Device device) {
    this.backend = backend;
    this.device = backend == Backend.GPU ? device : null;
  }

  public Backend backend() {
    return backend;
  }

  /// Lets a device leave to the CPU what it lacks, whatever a trial's options say.
  public void excuseDevice() {
    mayFallBack = backend == Backend.GPU;
  }

  /// How many higher-order functions the last observed batch ran anywhere.
  public long lambdas() {
    return lambdas;
  }

  public long lambdasOnDevice() {
    return lambdasOnDevice;
  }

  /// Runs the trial's projection on its data, which the caller has opened as `batch`.
  public Observation observe(Trial trial, VectorSchemaRoot batch, BufferAllocator allocator) {
    return observe(
        trial,
        batch.getSchema(),
        bound -> bound.evaluate(batch, trial.data().dictionaries(), allocator));
  }

  /// The same, where the data is a resident table.
  public Observation observe(Trial trial, ResidentTable table, BufferAllocator allocator) {
    return observe(trial, table.schema(), bound -> bound.evaluate(table, allocator));
  }

  private Observation observe(
      Trial trial, Schema schema, Function<Projector, VectorSchemaRoot> call) {
    lambdas = 0;
    lambdasOnDevice = 0;
    try {
      return evaluate(
          Projectors.repeatable(compile(trial, schema), TIME).bind(trial.parameters()), call);
    } catch (ArrayFuseException e) {
      if (e.condition().equals("INTERRUPTED")) {
        throw e;
      }
      return new Observation.Refused(e);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      return new Observation.Crashed(e);
    }
  }

  /// The projector stays this subject's.
  public Projector compile(Trial trial, Schema schema) {
    Key wanted = new Key(trial.select(), trial.options(), schema);
    if (projector == null || !wanted.equals(key)) {
      close();
      Options options = trial.options().withBackend(backend);
      if (backend == Backend.REFERENCE || mayFallBack) {
        options = options.withFallback(true);
      }
      DictionaryProvider dictionaries = trial.data().dictionaries();
      projector =
          Projectors.compile(
              schema,
              dictionaries,
              Projectors.resolve(schema, dictionaries, trial.select(), options),
              options,
              device);
      key = wanted;
    }
    return projector;
  }

  @Override
  public void close() {
    if (projector != null) {
      projector.close();
      projector = null;
    }
  }

  private Observation evaluate(Projector bound, Function<Projector, VectorSchemaRoot> call) {
    Map<Backend, Long> before = bound.counters().lambdas();
    RowError raised;
    try {
      return new Observation.Ran(call.apply(bound), null, List.of());
    } catch (ArrayFuseException e) {
      if (e.row().isEmpty()) {
        throw e;
      }
      raised = new RowError(e.row().getAsLong(), e.condition(), e.output().orElse(null));
    } finally {
      count(before, bound.counters().lambdas());
    }
    List<RowError> rejected = new ArrayList<>();
    VectorSchemaRoot others = call.apply(bound.withRejects(rows -> collect(rows, rejected)));
    return new Observation.Ran(others, raised, rejected);
  }

  private void count(Map<Backend, Long> before, Map<Backend, Long> after) {
    after.forEach(
        (where, total) -> {
          long ran = total - before.getOrDefault(where, 0L);
          lambdas += ran;
          lambdasOnDevice += where == Backend.GPU ? ran : 0;
        });
  }

  /// The last four columns are the row, the output, the condition and the message.
  private static void collect(VectorSchemaRoot rows, List<RowError> rejected) {
    int first = rows.getFieldVectors().size() - 4;
    for (int i = 0; i < rows.getRowCount(); i++) {
      rejected.add(
          new RowError(
              (Long) Objects.requireNonNull(rows.getVector(first).getObject(i)),
              String.valueOf(rows.getVector(first + 2).getObject(i)),
              Objects.toString(rows.getVector(first + 1).getObject(i), null)));
    }
  }
}
