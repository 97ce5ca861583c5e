package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Output;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Decimal32 and Decimal64 give their values or a refusal, however the vector was filled.
class NarrowDecimalsTest extends LayoutTest {
  private static final List<BigDecimal> VALUES =
      List.of(new BigDecimal("1.25"), new BigDecimal("-2.25"), new BigDecimal("3.25"));

  private VectorSchemaRoot batch(int bits) {
    Field field = Field.nullable("d", new ArrowType.Decimal(8, 2, bits));
    return VectorSchemaRoot.create(new Schema(List.of(field)), allocator);
  }

  private VectorSchemaRoot filledBySetters(int bits, List<BigDecimal> values) {
    VectorSchemaRoot batch = batch(bits);
    for (int row = 0; row < values.size(); row++) {
      ((DecimalVector) batch.getVector(0)).setSafe(row, values.get(row));
    }
    batch.setRowCount(values.size());
    return batch;
  }

  private List<Object> evaluate(String select, VectorSchemaRoot batch) {
    try (Projector projector =
            Projector.compile(batch.getSchema(), List.of(select), Options.defaults());
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      List<Object> values = new ArrayList<>();
      for (int row = 0; row < result.getRowCount(); row++) {
        values.add(result.getVector(0).getObject(row));
      }
      return values;
    }
  }

  @ParameterizedTest
  @CsvSource({"32, d + 0", "64, d + 0", "64, d"})
  void whatTheSettersWroteIsRefused(int bits, String select) {
    try (VectorSchemaRoot batch = filledBySetters(bits, VALUES)) {
      ArrayFuseException refusal =
          assertThrows(ArrayFuseException.class, () -> evaluate(select, batch));
      assertEquals("MALFORMED_ARROW", refusal.condition());
      assertTrue(refusal.getMessage().contains("128 bits"), refusal.getMessage());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64})
  void norIsItWrittenToAFile(int bits) {
    try (VectorSchemaRoot batch = filledBySetters(bits, VALUES);
        Output output =
            Output.to(OutputStream.nullOutputStream(), "nowhere")
                .format(Format.JSONL)
                .open(batch.getSchema(), null)) {
      String message =
          assertThrows(IllegalArgumentException.class, () -> output.write(batch, null))
              .getMessage();
      assertTrue(message.contains("128 bits"), message);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64})
  void oneValueReadsTheSameEitherWay(int bits) {
    try (VectorSchemaRoot batch = filledBySetters(bits, VALUES.subList(1, 2))) {
      assertEquals(VALUES.subList(1, 2), evaluate("d + 0", batch));
    }
  }

  /// Setting the row count grows the buffer to 16 bytes a value, as Arrow's readers do.
  @ParameterizedTest
  @ValueSource(ints = {32, 64})
  void whatAReaderLoadedIsRead(int bits) {
    try (VectorSchemaRoot batch = batch(bits);
        ArrowBuf data = allocator.buffer(32)) {
      for (int row = 0; row < VALUES.size(); row++) {
        data.setLong((long) row * bits / 8, VALUES.get(row).unscaledValue().longValue());
      }
      batch
          .getVector(0)
          .loadFieldBuffers(new ArrowFieldNode(3, 0), List.of(allocator.getEmpty(), data));
      batch.setRowCount(3);
      assertEquals(VALUES, evaluate("d + 0", batch));
    }
  }
}
