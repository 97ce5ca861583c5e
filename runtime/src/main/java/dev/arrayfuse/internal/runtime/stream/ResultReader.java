package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.LoadedRoot;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.ColumnSource;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.runtime.bind.Errors;
import dev.arrayfuse.internal.runtime.bind.Parameters;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.Cancellation;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.exec.RowRange.OnFailure;
import dev.arrayfuse.internal.runtime.exec.TaskGroup;
import dev.arrayfuse.internal.runtime.order.BestRows;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.place.Ranking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A stream's results. Each load tops up a bounded window of morsels from the input, and works on
/// them beside the helpers until the oldest is done. So a slow consumer stops the reading.
public final class ResultReader extends ArrowReader implements ColumnSource {
  /// Enough that a worker finds another morsel while a long one holds up the delivery.
  private static final int MORSELS_PER_WORKER = 4;

  /// One being copied to pinned memory, one going up, one in the kernels and one coming down.
  private static final int DEVICE_MORSELS = 4;

  private static final int BEST_ROWS_IN_A_BATCH = 1 << 14;

  private record InFlight(Morsel morsel, TaskGroup.Task task) {}

  private final Dispatcher dispatcher;
  private final Query query;
  private final @Nullable Consumer<VectorSchemaRoot> rejects;
  private final ArrowReader source;
  private final Workspace argumentMemory;
  private final ReadAhead readAhead;
  private final MorselCutter cutter;
  private final TaskGroup tasks;
  private final LoadedRoot root;
  private final @Nullable BestRows best;
  private final Deque<InFlight> window = new ArrayDeque<>();
  private final DeliveredDictionaries delivered;
  private final ReentrantLock lock = new ReentrantLock();
  private final Cancellation loading = new Cancellation();

  private @Nullable Throwable failure;
  private volatile boolean closing;
  private boolean closed;

  /// Whether the consumer takes columns, and the batch that it was given last.
  private boolean givesColumns;

  private ColumnSource.@Nullable Batch columns;

  public ResultReader(
      Dispatcher dispatcher,
      Parameters parameters,
      @Nullable Consumer<VectorSchemaRoot> rejects,
      ArrowReader source,
      BufferAllocator allocator) {
    super(allocator);
    this.dispatcher = dispatcher;
    this.query = dispatcher.query();
    this.rejects = rejects;
    this.source = source;
    this.delivered = new DeliveredDictionaries(source, allocator);
    this.argumentMemory = new Workspace(allocator);
    Ranking ranking = dispatcher.ranking();
    this.best = ranking == null ? null : ranking.start(allocator);
    dispatcher.lifetime().enter();
    try {
      this.readAhead =
          new ReadAhead(
              source, query, rejects != null, parameters.arguments(argumentMemory), allocator);
      this.cutter = new MorselCutter(readAhead, dispatcher, allocator);
      this.tasks = new TaskGroup(query.options().workers());
      Schema schema = query.outputs().schema();
      this.root =
          new LoadedRoot(
              schema,
              new ArrayList<>(VectorSchemaRoot.create(schema, allocator).getFieldVectors()));
    } catch (RuntimeException | Error e) {
      argumentMemory.close();
      dispatcher.lifetime().exit();
      throw e;
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    return next(false);
  }

  @Override
  public ColumnSource.@Nullable Batch nextColumns() throws IOException {
    return next(true) ? columns : null;
  }

  private boolean next(boolean asColumns) throws IOException {
    lock.lock();
    try {
      checkOpen();
      givesColumns = asColumns;
      // The last batch's memory is still in the cache, so the next should get it.
      root.clear();
      if (failure instanceof IOException e) {
        throw e;
      }
      Errors.rethrow(failure);
      return loadOrFail();
    } finally {
      lock.unlock();
    }
  }

  private boolean loadOrFail() throws IOException {
    try {
      return Errors.translating(this::loadUnlessCancelled);
    } catch (UncheckedIOException e) {
      stop(e.getCause());
      throw e.getCause();
    } catch (Throwable e) {
      // A consumer of rejects in Scala or Kotlin may throw a checked exception.
      root.clear();
      stop(e);
      throw e;
    }
  }

  private boolean loadUnlessCancelled() {
    loading.enter();
    try {
      return load();
    } catch (RuntimeException e) {
      // A reader or a function that is interrupted may throw anything.
      checkCancelled();
      Interrupts.check();
      throw e;
    } finally {
      loading.leave();
    }
  }

  private boolean load() {
    while (true) {
      Interrupts.check();
      fillWindow();
      InFlight oldest = window.peek();
      if (oldest == null) {
        cutter.rethrowFailure();
        return best != null && loadBest(best);
      }
      tasks.await(oldest.task());
      ResultRows result = oldest.morsel().poll();
      delivered.load(oldest.morsel().dictionaries());
      result.deliverRejects(query.rejects().schema(), rejects, allocator);
      checkCancelled();
      if (best == null) {
        deliver(result);
      } else {
        best.add(
            new BestRows.Rows(result.columns(), result.rows(), oldest.morsel().dictionaries()),
            oldest.morsel().isLent());
      }
      boolean hasRows = best == null && result.rows() > 0;
      ArrayFuseException failed = result.failure();
      if (failed != null) {
        if (!hasRows) {
          throw failed;
        }
        stop(failed);
      } else if (oldest.morsel().isDrained()) {
        window.remove().morsel().close();
      }
      if (hasRows) {
        return true;
      }
    }
  }

  private void fillWindow() {
    OnFailure onFailure = rejects == null ? OnFailure.STOP : OnFailure.REJECT;
    while (true) {
      checkCancelled();
      Morsel morsel =
          isWindowFull() ? null : cutter.next(window.isEmpty(), givesColumns || best != null);
      if (morsel == null) {
        return;
      }
      // No other batch is read while one is lent, so the steps can overlap only within it.
      int workers =
          morsel.isForDevice()
              ? Math.max(1, query.options().workers() / (morsel.isLent() ? 1 : DEVICE_MORSELS))
              : 1;
      window.add(
          new InFlight(
              morsel,
              tasks.submit(() -> morsel.run(dispatcher, workers, onFailure, readAhead::isTaken))));
    }
  }

  private boolean isWindowFull() {
    int workers = query.options().workers();
    if (window.isEmpty() || workers == 1) {
      return !window.isEmpty();
    }
    return window.getLast().morsel().isForDevice()
        ? window.size() >= DEVICE_MORSELS
        : window.size() / MORSELS_PER_WORKER >= workers;
  }

  private boolean loadBest(BestRows ranked) {
    try (Workspace memory = new Workspace(allocator)) {
      BestRows.Rows rows = ranked.take(BEST_ROWS_IN_A_BATCH, memory);
      if (rows != null) {
        delivered.load(rows.dictionaries());
        deliver(
            Objects.requireNonNull(dispatcher.ranking())
                .finish(rows, readAhead.arguments(), memory));
      }
      return rows != null;
    }
  }

  private void deliver(ResultRows result) {
    if (result.rows() > 0 && givesColumns) {
      columns = ColumnSource.Batch.retaining(result.columns(), result.rows(), allocator);
    } else if (result.rows() > 0) {
      for (int i = 0; i < result.columns().size(); i++) {
        Vectors.load(result.columns().get(i), root.getVector(i), allocator);
      }
      root.setLoadedRowCount(result.rows());
    }
  }

  /// Ends the work. Every later load raises `cause`.
  private void stop(@Nullable Throwable cause) {
    failure = cause;
    tasks.close();
    while (!window.isEmpty()) {
      window.remove().morsel().close();
    }
    cutter.close();
    if (best != null) {
      best.close();
    }
  }

  private void checkCancelled() {
    if (closing) {
      throw new ArrayFuseException("CANCELLED", "The stream was closed.", null);
    }
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The stream is closed");
    }
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return root;
  }

  /// A writer asks for the dictionaries' types before the first batch.
  @Override
  public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
    lock.lock();
    try {
      if (!delivered.isLoaded()) {
        checkOpen();
        source.getVectorSchemaRoot();
        return Errors.translating(
            () -> {
              delivered.load(readAhead.dictionaries());
              return delivered.byId();
            });
      }
      return delivered.byId();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public @Nullable Dictionary lookup(long id) {
    return dictionariesUnchecked().get(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return dictionariesUnchecked().keySet();
  }

  private Map<Long, Dictionary> dictionariesUnchecked() {
    try {
      return getDictionaryVectors();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long bytesRead() {
    return source.bytesRead();
  }

  @Override
  protected Schema readSchema() {
    return query.outputs().schema();
  }

  /// Any thread may call it. A load in progress ends with `CANCELLED`. From a user's function it
  /// only cancels, since to free the memory it would have to wait for that very call.
  @Override
  public void close(boolean closeReadSource) throws IOException {
    closing = true;
    tasks.cancel();
    // To interrupt a read would close the channel of an input that is to stay open.
    if (closeReadSource && !lock.isHeldByCurrentThread()) {
      loading.cancel();
    }
    if (tasks.isCalledByTask()) {
      return;
    }
    lock.lock();
    try {
      if (closed) {
        return;
      }
      closed = true;
      stop(null);
      root.close();
      delivered.close();
      argumentMemory.close();
      dispatcher.lifetime().exit();
      if (closeReadSource || source instanceof TableReader) {
        closeReadSource();
      }
    } finally {
      lock.unlock();
    }
  }

  @Override
  protected void closeReadSource() throws IOException {
    source.close();
  }
}
