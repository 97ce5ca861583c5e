package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.runtime.Job.OnFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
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
final class ResultReader extends ArrowReader {
  /// Enough that a worker finds another morsel while a long one holds up the delivery.
  private static final int MORSELS_PER_WORKER = 4;

  /// One going up, one in the kernels and one coming down.
  private static final int DEVICE_MORSELS = 3;

  private record InFlight(Morsel morsel, Crew.Task task) {}

  private final Query query;
  private final @Nullable Consumer<VectorSchemaRoot> rejects;
  private final ArrowReader source;
  private final Workspace argumentMemory;
  private final Intake intake;
  private final Cutter cutter;
  private final Crew crew;
  private final VectorSchemaRoot root;
  private final Deque<InFlight> window = new ArrayDeque<>();
  private final DeliveredDictionaries delivered;
  private final ReentrantLock lock = new ReentrantLock();
  private final Cancellation loading = new Cancellation();

  private @Nullable Throwable failure;
  private volatile boolean closing;
  private boolean closed;

  ResultReader(
      Query query,
      Bindings bindings,
      @Nullable Consumer<VectorSchemaRoot> rejects,
      ArrowReader source,
      BufferAllocator allocator) {
    super(allocator);
    this.query = query;
    this.rejects = rejects;
    this.source = source;
    this.delivered = new DeliveredDictionaries(source, allocator);
    this.argumentMemory = new Workspace(allocator);
    query.enter();
    try {
      this.intake =
          new Intake(
              source,
              query.columns(),
              rejects != null,
              bindings.arguments(argumentMemory),
              allocator);
      this.cutter = new Cutter(intake, query.router(), allocator);
      this.crew = new Crew(query.options().workers());
      this.root = VectorSchemaRoot.create(query.outputSchema(), allocator);
    } catch (RuntimeException | Error e) {
      argumentMemory.close();
      query.exit();
      throw e;
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    lock.lock();
    try {
      checkOpen();
      // The last batch's memory is still in the cache, so the next should get it.
      root.clear();
      switch (failure) {
        case null -> {}
        case IOException e -> throw e;
        case Error e -> throw e;
        case RuntimeException e -> throw e;
        default -> throw new UndeclaredThrowableException(failure);
      }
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
        return false;
      }
      crew.await(oldest.task());
      Outcome outcome = oldest.morsel().poll();
      if (outcome != null) {
        deliver(outcome, oldest.morsel());
      }
      ArrayFuseException failed = outcome == null ? null : outcome.failure();
      if (failed != null) {
        if (root.getRowCount() == 0) {
          throw failed;
        }
        stop(failed);
      } else if (oldest.morsel().isDrained()) {
        window.remove().morsel().close();
      }
      if (root.getRowCount() > 0) {
        return true;
      }
    }
  }

  private void fillWindow() {
    OnFailure onFailure = rejects == null ? OnFailure.STOP : OnFailure.REJECT;
    while (true) {
      checkCancelled();
      Morsel morsel = isWindowFull() ? null : cutter.next(window.isEmpty());
      if (morsel == null) {
        return;
      }
      Crew.Task task = new Crew.Task(() -> morsel.run(query, onFailure, intake::isTaken));
      window.add(new InFlight(morsel, task));
      crew.submit(task);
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

  private void deliver(Outcome outcome, Morsel morsel) {
    delivered.load(morsel.dictionaries());
    query.rejects().deliver(outcome, rejects, allocator);
    checkCancelled();
    if (outcome.rows() > 0) {
      for (int i = 0; i < outcome.columns().size(); i++) {
        Vectors.load(outcome.columns().get(i), root.getVector(i), allocator);
      }
      root.setRowCount(outcome.rows());
    }
  }

  /// Ends the work. Every later load raises `cause`.
  private void stop(@Nullable Throwable cause) {
    failure = cause;
    crew.close();
    while (!window.isEmpty()) {
      window.remove().morsel().close();
    }
    cutter.close();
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
              delivered.load(intake.dictionaries());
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
    return query.outputSchema();
  }

  /// Any thread may call it. A load in progress ends with `CANCELLED`. From a user's function it
  /// only cancels, since to free the memory it would have to wait for that very call.
  @Override
  public void close(boolean closeReadSource) throws IOException {
    closing = true;
    crew.cancel();
    // To interrupt a read would close the channel of an input that is to stay open.
    if (closeReadSource && !lock.isHeldByCurrentThread()) {
      loading.cancel();
    }
    if (crew.isCalledByTask()) {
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
      query.exit();
      if (closeReadSource) {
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
