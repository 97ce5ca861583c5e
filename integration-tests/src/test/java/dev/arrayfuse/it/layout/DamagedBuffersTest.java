package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Decoder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Damages each word of each buffer in turn, in every layout. An offset that was followed unchecked
/// would lead gigabytes away, and end the JVM.
class DamagedBuffersTest extends LayoutTest {
  private static final String SCHEMA =
      "k INT, a ARRAY<ARRAY<INT>>, s ARRAY<STRING>, m MAP<INT, STRUCT<t: STRING>>";

  private static final Text LONG = Text.of("longer than a view holds");
  private static final List<List<Object>> ROWS =
      List.of(
          list(1, list(list(1, 2), null), list(LONG, Text.of("b")), list(list(1, list(LONG)))),
          list(2, null, null, null),
          list(3, list(list(3, 4), list(5, 6)), list(null, LONG), list(list(2, null))));

  private static final List<String> COMPUTED =
      List.of(
          "transform(a, x -> transform(x, y -> y ^ k))",
          "filter(s, x -> startswith(x, 'lo'))",
          "transform(s, x -> upper(x))",
          "transform_values(m, (key, v) -> v.t)");

  private static final int WORDS_DAMAGED = 12;

  private int refusals;

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"NARROW", "WIDE"})
  void damageIsRefusedOrHarmless(Encoding encoding) {
    try (Encoder own = new Encoder(allocator, encoding)) {
      VectorSchemaRoot batch = own.batch(Ddl.schema(SCHEMA), ROWS);
      try (Projector cpu = compile(batch, own, COMPUTED, on(Backend.CPU));
          Projector reference = compile(batch, own, COMPUTED, on(Backend.REFERENCE));
          Projector passing = compile(batch, own, List.of("*"), on(Backend.CPU));
          Projector filtering =
              compile(batch, own, List.of("*"), on(Backend.CPU).withFilter("k <> 2"))) {
        Runnable check =
            () -> {
              assertEquals(answer(reference, batch, own), answer(cpu, batch, own));
              // Arrow's own accessors, which check their bounds, can read what passes through.
              var _ = answer(passing, batch, own);
              var _ = answer(filtering, batch, own);
            };
        for (ArrowBuf buffer : buffers(batch.getFieldVectors())) {
          damage(buffer, check);
        }
      }
    }
    assertTrue(refusals > 10, "only " + refusals + " were refused");
  }

  private static void damage(ArrowBuf buffer, Runnable check) {
    for (long at = 0;
        at < Math.min(buffer.writerIndex(), 4 * WORDS_DAMAGED) && at + 4 <= buffer.capacity();
        at += 4) {
      int sound = buffer.getInt(at);
      for (int damaged : new int[] {Integer.MAX_VALUE, Integer.MIN_VALUE, sound + 1}) {
        buffer.setInt(at, damaged);
        check.run();
      }
      buffer.setInt(at, sound);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBufferThatWasReleasedIsRefused(Backend backend) {
    // It is never closed, since that would release the buffer again.
    IntVector vector = new IntVector("k", allocator);
    vector.allocateNew(3);
    vector.setValueCount(3);
    VectorSchemaRoot batch = VectorSchemaRoot.of(vector);
    ArrowBuf buffer = vector.getDataBuffer();
    buffer.getReferenceManager().release(buffer.refCnt());
    for (String select : List.of("k + 1", "k")) {
      try (Projector projector = compile(batch, encoder, List.of(select), on(backend))) {
        ArrayFuseException error =
            assertThrows(ArrayFuseException.class, () -> projector.evaluate(batch, allocator));
        assertEquals(
            "[MALFORMED_ARROW] Column `k` is not valid Arrow: its memory has been released.",
            error.getMessage());
      }
    }
  }

  private static Projector compile(
      VectorSchemaRoot batch, Encoder own, List<String> select, Options options) {
    return Projector.compile(batch.getSchema(), own.dictionaries(), select, options);
  }

  private Object answer(Projector projector, VectorSchemaRoot batch, Encoder own) {
    try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Decoder.rows(result, own.dictionaries());
    } catch (ArrayFuseException e) {
      assertEquals("MALFORMED_ARROW", e.condition(), e.getMessage());
      refusals++;
      return e.condition();
    }
  }

  private static List<ArrowBuf> buffers(List<FieldVector> vectors) {
    List<ArrowBuf> buffers = new ArrayList<>();
    for (FieldVector vector : vectors) {
      if (!(vector instanceof RunEndEncodedVector)) {
        buffers.addAll(vector.getFieldBuffers());
      }
      buffers.addAll(buffers(vector.getChildrenFromFields()));
    }
    return buffers;
  }
}
