package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads one file, which it does not close.
public interface BatchReader extends AutoCloseable {
  /// The size in bytes at which a reader that makes its own batches ends one.
  long BATCH_BYTES = 4 << 20;

  /// The row count at which it ends one.
  int BATCH_ROWS = 1 << 16;

  Schema schema();

  /// The next batch, or null at the end.
  ///
  /// @param columns ascending positions in the schema, the same at every call
  /// @param workspace owns the batch's buffers
  @Nullable Batch next(List<Integer> columns, Workspace workspace) throws IOException;

  /// How much has been read, from 0 to 1.
  double progress();

  @Override
  default void close() {}
}
