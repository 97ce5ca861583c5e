package dev.arrayfuse.it.layout;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.it.conformance.Decoder;
import dev.arrayfuse.it.gpu.Gpu;
import dev.arrayfuse.it.layout.Encoder.Part;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.AfterEach;

/// What the tests of hand-made vectors share.
abstract class LayoutTest {
  final BufferAllocator allocator = new RootAllocator();
  final Encoder encoder = new Encoder(allocator, Encoding.SLICED);

  @AfterEach
  void closeAllocator() {
    encoder.close();
    allocator.close();
  }

  static Options on(Backend backend) {
    if (backend == Backend.GPU) {
      Gpu.device();
    }
    return Options.defaults().withBackend(backend).withFallback(false);
  }

  static List<Object> list(Object... values) {
    return Arrays.asList(values);
  }

  static Part integers(Integer... values) {
    return Encoder.leaf(Field.nullable("item", MinorType.INT.getType()), Arrays.asList(values));
  }

  /// The one output's value in each row.
  List<Object> evaluate(String select, Options options, int rows, Part column) {
    VectorSchemaRoot batch = encoder.batch(rows, List.of(column));
    try (Projector projector =
            Projector.compile(batch.getSchema(), encoder.dictionaries(), List.of(select), options);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Decoder.rows(result, encoder.dictionaries()).stream().map(List::getFirst).toList();
    }
  }
}
