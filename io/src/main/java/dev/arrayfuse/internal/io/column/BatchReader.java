package dev.arrayfuse.internal.io.column;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads one file, which it does not close.
public interface BatchReader extends AutoCloseable {
  /// The size in bytes at which a reader that makes its own batches ends one.
  long BATCH_BYTES = 4 << 20;

  /// The row count at which it ends one.
  int BATCH_ROWS = 1 << 16;

  Schema schema();

  /// Cuts off the next rows, or gives null at the end. One thread cuts for all the workers, so it
  /// leaves as much as it can to the split.
  ///
  /// @param scan the same at every call
  @Nullable Split nextSplit(Scan scan) throws IOException;

  /// For each of its row groups, whether the scan may keep a row of it.
  default List<Boolean> keptGroups(Scan scan) {
    return List.of();
  }

  /// Its rows, if they are known without reading them.
  default OptionalLong rowCount() {
    return OptionalLong.empty();
  }

  /// How much has been cut off, from 0 to 1.
  double progress();

  @Override
  default void close() {}
}
