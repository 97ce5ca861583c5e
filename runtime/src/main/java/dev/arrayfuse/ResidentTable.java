package dev.arrayfuse;

import dev.arrayfuse.internal.runtime.bind.HeldTable;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// A table that stays where it is computed, to be asked many questions.
///
/// ```java
/// Options options = Options.defaults().withParameter("q", "ARRAY<FLOAT>").withTop(10, "score DESC");
/// List<String> select = List.of("id", "vector_inner_product(v, :q) AS score");
/// try (ResidentTable corpus = ResidentTable.load(reader, allocator);
///     Projector projector = Projector.compile(corpus.schema(), select, options);
///     VectorSchemaRoot best = projector.bind(Map.of("q", q)).evaluate(corpus, allocator)) {
///   ...
/// }
/// ```
///
/// It is a checked copy of the rows, off the heap and charged to the allocator, and never changes.
/// What a projector reads of it goes to a device on first use, and stays there. Any number of
/// projectors and threads may share it, and they may be closed in any order.
public interface ResidentTable extends AutoCloseable {
  /// Reads all of a reader's batches, and leaves it open. Bad data, and a table that is too large
  /// for the allocator, raise [ArrayFuseException].
  static ResidentTable load(ArrowReader reader, BufferAllocator allocator) throws IOException {
    return HeldTable.load(reader, allocator);
  }

  /// The reader's, but with plain values in the place of dictionaries and runs.
  Schema schema();

  long rowCount();

  /// Frees its memory on the host and on any device, once the calls and streams in progress have
  /// ended. Results stay valid.
  @Override
  void close();
}
