package dev.arrayfuse.internal.spark.exec;

import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/// Reads ahead of the parent. An error of the child waits until the rows before it are out, since
/// under a `LIMIT` Spark may never have met it.
abstract class Feed<T> {
  private final Iterator<T> source;
  private boolean ended;
  private @Nullable Exception failure;

  Feed(Iterator<T> source) {
    this.source = source;
  }

  /// Appends to the morsel until it has no room, or [#poll] gives null.
  abstract void append(RowBuffer morsel);

  /// Returns false at the end of the rows.
  final boolean refill(RowBuffer morsel) {
    morsel.clear();
    append(morsel);
    if (morsel.rows() == 0 && failure != null) {
      // Scala throws checked exceptions freely, and the job must see the very same one.
      Platform.throwException(failure);
    }
    return morsel.rows() > 0;
  }

  final @Nullable T poll() {
    try {
      if (!ended && source.hasNext()) {
        return source.next();
      }
    } catch (Exception e) {
      failure = e;
    }
    ended = true;
    return null;
  }
}
