package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Counters;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.bind.Errors;
import dev.arrayfuse.internal.runtime.bind.HeldTable;
import dev.arrayfuse.internal.runtime.bind.Parameters;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.stream.ResultReader;
import dev.arrayfuse.internal.runtime.stream.TableReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A compiled query with its parameters' values and a place for rejected rows.
record QueryProjector(
    Dispatcher dispatcher,
    DictionaryProvider dictionaries,
    Parameters parameters,
    @Nullable Consumer<VectorSchemaRoot> rejects,
    boolean isView)
    implements Projector {
  @Override
  public VectorSchemaRoot evaluate(VectorSchemaRoot batch, BufferAllocator allocator) {
    return evaluate(batch, dictionaries, allocator);
  }

  @Override
  public VectorSchemaRoot evaluate(
      VectorSchemaRoot batch, DictionaryProvider batchDictionaries, BufferAllocator allocator) {
    return evaluate(
        allocator,
        (call, memory) -> call.add(input(batch, batchDictionaries, call.arguments(), memory)));
  }

  @Override
  public VectorSchemaRoot evaluate(ResidentTable table, BufferAllocator allocator) {
    HeldTable held = HeldTable.of(table);
    held.lifetime().enter();
    try {
      return evaluate(
          allocator,
          (call, memory) -> {
            dispatcher.query().inputs().check(held.schema(), allocator);
            long firstRow = 0;
            for (TableChunk chunk : held.chunks()) {
              call.add(InputBatch.of(chunk, firstRow, call.arguments(), memory));
              firstRow += chunk.rows();
            }
          });
    } finally {
      held.lifetime().exit();
    }
  }

  private VectorSchemaRoot evaluate(BufferAllocator allocator, BiConsumer<Call, Workspace> feed) {
    dispatcher.lifetime().enter();
    try (Workspace memory = new Workspace(allocator);
        Call call =
            Errors.translating(
                () ->
                    new Call(dispatcher, parameters.arguments(memory), rejects != null, memory))) {
      ResultRows result =
          Errors.translating(
              () -> {
                feed.accept(call, memory);
                return call.result();
              });
      call.withRejects().forEach(rows -> rows.deliverRejects(rejectSchema(), rejects, allocator));
      return result.toBatch(outputSchema(), allocator);
    } finally {
      dispatcher.lifetime().exit();
    }
  }

  private InputBatch input(
      VectorSchemaRoot batch,
      DictionaryProvider batchDictionaries,
      Arguments arguments,
      Workspace memory) {
    Query query = dispatcher.query();
    int rows = batch.getRowCount();
    List<Column> columns = query.inputs().read(batch, batchDictionaries, rejects != null);
    // Should the batch be closed meanwhile, its memory must not go.
    for (int i = 0; i < columns.size(); i++) {
      if (rejects != null || query.inputs().isUsed(i)) {
        columns.get(i).retainIn(memory);
      }
    }
    return new InputBatch(columns, rows, 0, arguments.numberRows(rows), false, arguments, memory);
  }

  @Override
  public ArrowReader stream(ResidentTable table, BufferAllocator allocator) {
    Errors.translating(
        () -> {
          dispatcher.query().inputs().check(table.schema(), allocator);
          return table;
        });
    HeldTable held = HeldTable.of(table);
    held.lifetime().enter();
    try {
      return stream(new TableReader(held, allocator), allocator);
    } catch (RuntimeException | Error e) {
      held.lifetime().exit();
      throw e;
    }
  }

  @Override
  public ArrowReader stream(ArrowReader input, BufferAllocator allocator) {
    return Errors.translating(
        () -> new ResultReader(dispatcher, parameters, rejects, input, allocator));
  }

  @Override
  public Projector bind(Map<String, ?> values) {
    Parameters bound = Errors.translating(() -> parameters.with(values));
    return new QueryProjector(dispatcher, dictionaries, bound, rejects, true);
  }

  @Override
  public Projector withRejects(Consumer<VectorSchemaRoot> consumer) {
    Objects.requireNonNull(consumer, "rejects");
    return new QueryProjector(dispatcher, dictionaries, parameters, consumer, true);
  }

  @Override
  public Schema outputSchema() {
    return dispatcher.query().outputs().schema();
  }

  @Override
  public Schema rejectSchema() {
    return dispatcher.query().rejects().schema();
  }

  @Override
  public List<String> inputColumns() {
    return dispatcher.query().inputs().usedNames();
  }

  @Override
  public String explain() {
    return Errors.translating(dispatcher::explain);
  }

  @Override
  public Counters counters() {
    return dispatcher.meter().snapshot();
  }

  @Override
  public void close() {
    if (!isView) {
      dispatcher.lifetime().close();
    }
  }

  Projector repeatable(Instant time) {
    return new QueryProjector(dispatcher, dictionaries, parameters.repeatable(time), rejects, true);
  }
}
