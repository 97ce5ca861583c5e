package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Workers;
import java.io.IOException;

/// What a worker decodes, and the memory that it does so in.
final class Decoding<T> implements AutoCloseable {
  interface Work<T> {
    T run(Workspace memory) throws IOException;
  }

  private final Workspace memory;
  private final Workers.Task<T> task;

  /// @param memory is taken over
  Decoding(Workspace memory, Workers workers, Work<T> work) {
    this.memory = memory;
    this.task = workers.start(() -> work.run(memory));
  }

  T get() throws IOException {
    return task.join();
  }

  /// Only after [#get].
  void retainIn(Workspace other) {
    other.retainAll(memory);
  }

  @Override
  public void close() {
    var _ = task.cancel();
    memory.close();
  }
}
