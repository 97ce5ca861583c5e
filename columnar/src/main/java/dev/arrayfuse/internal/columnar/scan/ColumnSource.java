package dev.arrayfuse.internal.columnar.scan;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// A reader of this project's own, whose batches can be taken over as columns. That spares the
/// vectors, their checks and any copy, and lets strings stay in their [Dictionaries].
public interface ColumnSource {

  /// Well-formed columns that nothing changes. The taker closes `memory`, which keeps them alive.
  ///
  /// @param skippedRows how many rows just before these were left out, as far as that is known
  record Batch(List<Column> columns, int rows, long skippedRows, Workspace memory) {
    /// Keeps columns alive that lie in other memory.
    public static Batch retaining(List<Column> columns, int rows, BufferAllocator allocator) {
      Workspace memory = new Workspace(allocator);
      columns.forEach(column -> column.retainIn(memory));
      return new Batch(columns, rows, 0, memory);
    }
  }

  /// Says what the taker needs. It has no effect once a batch has been read.
  default void narrow(Demand demand) {}

  /// The next batch, which has rows, or null at the end. It takes the place of `loadNextBatch`.
  @Nullable Batch nextColumns() throws IOException;

  /// The reader as such a source, if it is one and its schema has no dictionaries of its own.
  static @Nullable ColumnSource of(ArrowReader reader) throws IOException {
    return reader instanceof ColumnSource source
            && !hasDictionary(reader.getVectorSchemaRoot().getSchema().getFields())
        ? source
        : null;
  }

  private static boolean hasDictionary(List<Field> fields) {
    return fields.stream()
        .anyMatch(field -> field.getDictionary() != null || hasDictionary(field.getChildren()));
  }
}
