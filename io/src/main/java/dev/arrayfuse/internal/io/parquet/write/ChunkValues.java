package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// The values of one column of a row group, with none for its nulls. One thread adds them, and then
/// another encodes them.
interface ChunkValues {
  /// Adds those of the rows that are not null. The column is direct, or [Dictionaries]' indexes.
  void add(Column column, int from, int to, boolean hasNulls) throws IOException;

  int count();

  /// The memory that they take.
  long byteSize();

  /// An empty one for the next row group.
  ChunkValues successor(Workspace workspace);

  long plainBytes(int from, int to);

  void writePlain(int from, int to, GrowingBuffer page);

  /// Null for a type that has none.
  @Nullable ChunkDictionary dictionary(Workspace workspace);

  void addTo(ChunkStatistics statistics);
}
