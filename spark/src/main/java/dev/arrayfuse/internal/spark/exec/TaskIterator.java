package dev.arrayfuse.internal.spark.exec;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/// A task's output, which frees its memory after the last element or when it is closed.
///
/// Some parents, such as `pipe`, read from a thread of their own that may outlive the task. The
/// lock keeps them from memory that has been freed.
abstract class TaskIterator<T> extends AbstractIterator<T> implements AutoCloseable {
  private @Nullable T pending;
  private boolean closed;

  /// Null at the end.
  abstract @Nullable T produce();

  abstract void free();

  @Override
  public final boolean hasNext() {
    return pending != null || advance();
  }

  private synchronized boolean advance() {
    pending = closed ? null : produce();
    if (pending == null) {
      close();
    }
    return pending != null;
  }

  @Override
  public final T next() {
    T element = hasNext() ? pending : null;
    if (element == null) {
      throw new NoSuchElementException();
    }
    pending = null;
    return element;
  }

  @Override
  public final synchronized void close() {
    if (!closed) {
      closed = true;
      free();
    }
  }
}
