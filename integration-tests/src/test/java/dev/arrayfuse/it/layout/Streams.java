package dev.arrayfuse.it.layout;

import dev.arrayfuse.Projector;
import dev.arrayfuse.it.conformance.Decoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Schema;

/// Streams of encoded batches.
final class Streams {
  /// A batch and the dictionaries that it was encoded with.
  record Encoded(VectorSchemaRoot batch, DictionaryProvider dictionaries) {}

  private Streams() {}

  /// Lends the batches, which have one schema, in turn.
  static ArrowReader of(List<Encoded> batches, BufferAllocator allocator) {
    return new ArrowReader(allocator) {
      private int loaded;

      private Encoded current() {
        return batches.get(Math.clamp(loaded - 1, 0, batches.size() - 1));
      }

      @Override
      public boolean loadNextBatch() {
        return loaded++ < batches.size();
      }

      @Override
      public VectorSchemaRoot getVectorSchemaRoot() {
        return current().batch();
      }

      @Override
      public Dictionary lookup(long id) {
        return current().dictionaries().lookup(id);
      }

      @Override
      public long bytesRead() {
        return 0;
      }

      @Override
      protected void closeReadSource() {}

      @Override
      protected Schema readSchema() {
        return current().batch().getSchema();
      }
    };
  }

  /// Streams the input through the projector, and closes it.
  static List<List<Object>> run(Projector projector, ArrowReader input, BufferAllocator allocator) {
    try (ArrowReader results = projector.stream(input, allocator)) {
      return drain(results);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<List<Object>> drain(ArrowReader reader) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    while (reader.loadNextBatch()) {
      rows.addAll(Decoder.rows(reader.getVectorSchemaRoot(), reader));
    }
    return rows;
  }

  /// The same batches, once Arrow has written them and read them back.
  static ArrowReader throughIpc(ArrowReader reader, BufferAllocator allocator) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (reader;
        ArrowStreamWriter writer =
            new ArrowStreamWriter(reader.getVectorSchemaRoot(), reader, bytes)) {
      while (reader.loadNextBatch()) {
        writer.writeBatch();
      }
    }
    return new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
  }
}
