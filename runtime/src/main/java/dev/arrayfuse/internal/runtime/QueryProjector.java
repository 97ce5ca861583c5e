package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Counters;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.runtime.Job.OnFailure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A query with its parameters' values and a place for rejected rows.
final class QueryProjector implements Projector {
  private static final DictionaryProvider NO_DICTIONARIES =
      new DictionaryProvider.MapDictionaryProvider();

  private final Query query;
  private final DictionaryProvider dictionaries;
  private final Bindings bindings;
  private final @Nullable Consumer<VectorSchemaRoot> rejects;
  private final boolean isView;

  QueryProjector(Query query, @Nullable DictionaryProvider dictionaries) {
    this.query = query;
    this.dictionaries = dictionaries == null ? NO_DICTIONARIES : dictionaries;
    try {
      this.bindings = Bindings.unbound(query.projection().parameters(), query.router().constants());
    } catch (RuntimeException refusal) {
      query.close();
      throw refusal;
    }
    this.rejects = null;
    this.isView = false;
  }

  private QueryProjector(
      QueryProjector base, Bindings bindings, @Nullable Consumer<VectorSchemaRoot> rejects) {
    this.query = base.query;
    this.dictionaries = base.dictionaries;
    this.bindings = bindings;
    this.rejects = rejects;
    this.isView = true;
  }

  Query query() {
    return query;
  }

  @Override
  public VectorSchemaRoot evaluate(VectorSchemaRoot batch, BufferAllocator allocator) {
    return evaluate(batch, dictionaries, allocator);
  }

  @Override
  public VectorSchemaRoot evaluate(
      VectorSchemaRoot batch, DictionaryProvider batchDictionaries, BufferAllocator allocator) {
    query.enter();
    try (Workspace memory = new Workspace(allocator)) {
      Outcome outcome =
          Errors.translating(
              () -> {
                int rows = batch.getRowCount();
                List<Column> columns =
                    query.columns().read(batch, batchDictionaries, rejects != null);
                // Should the batch be closed meanwhile, its memory must not go.
                for (int i = 0; i < columns.size(); i++) {
                  if (rejects != null || query.columns().isUsed(i)) {
                    columns.get(i).retainIn(memory);
                  }
                }
                Input input =
                    new Input(columns, rows, 0, false, bindings.arguments(memory), memory);
                OnFailure onFailure = rejects == null ? OnFailure.RAISE : OnFailure.REJECT;
                int workers = query.options().workers();
                return Evaluation.run(
                    query,
                    new Job(
                        input,
                        0,
                        input.rows(),
                        workers,
                        onFailure,
                        memory,
                        new Journal(0, input.rows())));
              });
      query.rejects().deliver(outcome, rejects, allocator);
      return outcome.toBatch(query.outputSchema(), allocator);
    } finally {
      query.exit();
    }
  }

  @Override
  public ArrowReader stream(ArrowReader input, BufferAllocator allocator) {
    return Errors.translating(() -> new ResultReader(query, bindings, rejects, input, allocator));
  }

  @Override
  public Projector bind(Map<String, ?> values) {
    return new QueryProjector(this, Errors.translating(() -> bindings.with(values)), rejects);
  }

  @Override
  public Projector withRejects(Consumer<VectorSchemaRoot> consumer) {
    return new QueryProjector(this, bindings, Objects.requireNonNull(consumer, "rejects"));
  }

  @Override
  public Schema outputSchema() {
    return query.outputSchema();
  }

  @Override
  public Schema rejectSchema() {
    return query.rejects().schema();
  }

  @Override
  public List<String> inputColumns() {
    return query.columns().usedNames();
  }

  @Override
  public String explain() {
    return Errors.translating(() -> Explanation.of(query));
  }

  @Override
  public Counters counters() {
    return query.router().meter().snapshot();
  }

  @Override
  public void close() {
    if (!isView) {
      query.close();
    }
  }
}
