package dev.arrayfuse;

import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;

/// A hash table of keys and values, for `lookup('name', key)` and `lookup_all('name', key)`. Keys
/// may repeat, and a null key matches nothing.
///
/// ```java
/// List<String> select = List.of("transform(skus, s -> lookup('prices', s)) AS prices");
/// try (Lookup prices = Lookup.of(skuVector, priceVector, allocator);
///     Projector projector =
///         Projector.compile(schema, select, Options.defaults().withLookup("prices", prices))) {
///   ...
/// }
/// ```
///
/// It holds a copy of its rows off the heap, charged to the allocator, and never changes. Any
/// number of projectors and threads may share it. Bad tables raise [ArrayFuseException].
public interface Lookup extends AutoCloseable {
  /// Borrows two vectors of one length for the call.
  static Lookup of(FieldVector keys, FieldVector values, BufferAllocator allocator) {
    return HeldLookup.of(keys, values, allocator);
  }

  /// Reads all of a reader's batches, and leaves it open. Its first column has the keys and its
  /// second the values. If it has more, a value is a struct of all but the first.
  static Lookup read(ArrowReader reader, BufferAllocator allocator) throws IOException {
    return HeldLookup.read(reader, allocator);
  }

  /// Frees the memory, once every projector that was compiled with it is closed too.
  @Override
  void close();
}
