package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// The dictionaries of a stream's current batch. The input may be ahead and have replaced its own,
/// so each morsel brings those of its rows.
final class DeliveredDictionaries implements AutoCloseable {
  private final DictionaryProvider source;
  private final BufferAllocator allocator;
  private final Map<Long, Dictionary> byId = new HashMap<>();
  private boolean loaded;

  DeliveredDictionaries(DictionaryProvider source, BufferAllocator allocator) {
    this.source = source;
    this.allocator = allocator;
  }

  boolean isLoaded() {
    return loaded;
  }

  Map<Long, Dictionary> byId() {
    return Collections.unmodifiableMap(byId);
  }

  void load(Map<Long, Column> columns) {
    loaded = true;
    if (columns.isEmpty()) {
      return;
    }
    try (Workspace memory = new Workspace(allocator)) {

      columns.forEach(
          (id, column) -> {
            Dictionary dictionary = byId.computeIfAbsent(id, _ -> empty(id, column));
            Column whole =
                new Copier(memory, Copier.Sharing.MEMORY)
                    .select(column, Selection.range(0, column.count()));
            Vectors.load(whole, dictionary.getVector(), allocator);
          });
    }
  }

  private Dictionary empty(long id, Column values) {
    return new Dictionary(
        values.shape().field().createVector(allocator), source.lookup(id).getEncoding());
  }

  @Override
  public void close() {
    byId.values().forEach(dictionary -> dictionary.getVector().close());
  }
}
