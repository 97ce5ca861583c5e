package dev.arrayfuse.internal.perf.workload;

import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/// Rows with their dictionaries. It owns both.
public record Batch(VectorSchemaRoot root, MapDictionaryProvider dictionaries)
    implements AutoCloseable {
  /// The first rows of a batch, in the same memory, which outlive the original.
  static Batch sharing(
      VectorSchemaRoot root, int rows, DictionaryProvider dictionaries, BufferAllocator allocator) {
    MapDictionaryProvider kept = new MapDictionaryProvider();
    for (long id : dictionaries.getDictionaryIds()) {
      Dictionary dictionary = dictionaries.lookup(id);
      FieldVector values = dictionary.getVector();
      VectorSchemaRoot wrapped =
          new VectorSchemaRoot(List.of(values.getField()), List.of(values), values.getValueCount());
      kept.put(new Dictionary(shared(wrapped, allocator).getVector(0), dictionary.getEncoding()));
    }
    VectorSchemaRoot whole = shared(root, allocator);
    if (rows == root.getRowCount()) {
      return new Batch(whole, kept);
    }
    try (whole) {
      return new Batch(whole.slice(0, rows), kept);
    }
  }

  private static VectorSchemaRoot shared(VectorSchemaRoot source, BufferAllocator allocator) {
    VectorSchemaRoot target = VectorSchemaRoot.create(source.getSchema(), allocator);
    share(source, target);
    return target;
  }

  /// Makes `target` hold the same rows, with no copy.
  public static void share(VectorSchemaRoot source, VectorSchemaRoot target) {
    try (ArrowRecordBatch buffers =
        new VectorUnloader(source, /* includeNullCount= */ false, /* alignBuffers= */ true)
            .getRecordBatch()) {
      new VectorLoader(target).load(buffers);
    }
  }

  /// Its first rows, or all if it has no more. The caller closes them.
  public Batch head(int rows, BufferAllocator allocator) {
    return sharing(root, Math.min(rows, root.getRowCount()), dictionaries, allocator);
  }

  @Override
  public void close() {
    root.close();
    dictionaries.close();
  }
}
