package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.layout.Encoder.Part;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MalformedInputTest extends LayoutTest {
  private static final String READ = "transform(a, x -> x + 1)";

  private Part twoLists(ArrowType layout, long[]... buffers) {
    return encoder.lists("a", layout, list(1, 1), List.of(buffers), integers(1, 2, 3));
  }

  private static void assertRefused(String cause, Executable work) {
    ArrayFuseException error = assertThrows(ArrayFuseException.class, work);
    assertEquals("MALFORMED_ARROW", error.condition(), error.getMessage());
    assertTrue(
        error.getMessage().contains("`a`") && error.getMessage().contains(cause),
        error.getMessage());
    assertTrue(error.row().isEmpty());
  }

  private void assertRefused(String cause, Options options, Part column) {
    assertRefused(cause, () -> evaluate(READ, options, 2, column));
  }

  @ParameterizedTest
  @EnumSource
  void badOffsetsAndShortBuffersAreRefused(Backend backend) {
    Options options = on(backend);
    ArrowType list = ArrowType.List.INSTANCE;
    assertRefused("backwards", options, twoLists(list, new long[] {0, 3, 2}));
    assertRefused("outside the 3", options, twoLists(list, new long[] {0, 2, 4}));
    assertRefused("from -1", options, twoLists(list, new long[] {-1, 2, 3}));
    assertRefused("offset buffer has 8 bytes", options, twoLists(list, new long[] {0, 2}));
    assertRefused(
        "outside",
        options,
        twoLists(ArrowType.LargeList.INSTANCE, new long[] {0, 1, (1L << 32) + 2}));
    assertRefused(
        "outside",
        options,
        twoLists(ArrowType.ListView.INSTANCE, new long[] {0, 2}, new long[] {1, 2}));
    assertRefused(
        "backwards",
        options,
        twoLists(ArrowType.ListView.INSTANCE, new long[] {0, 2}, new long[] {1, -1}));
    assertRefused(
        "backwards",
        options,
        twoLists(
            ArrowType.LargeListView.INSTANCE, new long[] {0, 2}, new long[] {1, Long.MAX_VALUE}));
    assertRefused("child has 3 values", options, twoLists(new ArrowType.FixedSizeList(2)));
    assertRefused(
        "2 values in a batch of 3", () -> evaluate(READ, options, 3, twoLists(list, new long[3])));
  }

  @Test
  void aColumnThatPassesThroughIsCheckedWhereItIsCut() {
    Part list = twoLists(ArrowType.List.INSTANCE, new long[] {0, 9, 3});
    assertRefused("outside the 3", () -> evaluate("a", on(Backend.CPU), 1, list));
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void badRunEndsAreRefused(Backend backend) {
    for (List<Integer> ends : List.of(List.of(1, 2, 3), List.of(2, 2, 4), List.of(-5, -1, 0))) {
      Part runs = encoder.runs("a", 4, ends, integers(1, 2, 3));
      assertRefused("run", () -> evaluate("a + 1", on(backend), 4, runs));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void dictionariesMustBeThereAndHoldEveryIndex(Backend backend) {
    try (Encoder own = new Encoder(allocator, Encoding.DICTIONARY)) {
      VectorSchemaRoot batch = own.batch(Ddl.schema("a INT"), List.of(list(5)));
      List<String> select = List.of("a + 1");
      assertTrue(
          assertThrows(
                  ArrayFuseException.class,
                  () -> Projector.compile(batch.getSchema(), select, on(backend)))
              .getMessage()
              .contains("DictionaryProvider"));
      try (Projector projector =
          Projector.compile(batch.getSchema(), own.dictionaries(), select, on(backend))) {
        assertEquals(
            "MISSING_DICTIONARY",
            assertThrows(
                    ArrayFuseException.class,
                    () -> projector.evaluate(batch, new MapDictionaryProvider(), allocator))
                .condition());
        ((BaseIntVector) batch.getVector(0)).setWithPossibleTruncate(0, 132);
        assertRefused("index 132", () -> projector.withRejects(_ -> {}).evaluate(batch, allocator));
      }
    }
  }

  /// A search among such ends would give a row another value in each way of cutting the batch.
  @Test
  void runEndsAreCheckedBeyondTheRowsThatAreRead() {
    Part runs = encoder.runs("a", 3, List.of(3, 1, 3), integers(1, 2, 3));
    for (String select : List.of("a", "a + 1")) {
      assertRefused("backwards at run 1", () -> evaluate(select, on(Backend.CPU), 3, runs));
    }
  }

  @Test
  void aColumnThatOnlyTheRejectsHoldIsChecked() {
    try (Encoder own = new Encoder(allocator, Encoding.DICTIONARY)) {
      VectorSchemaRoot batch = own.batch(Ddl.schema("k INT, a INT"), List.of(list(0, 5)));
      ((BaseIntVector) batch.getVector("a")).setWithPossibleTruncate(0, 132);
      try (Projector projector =
          Projector.compile(
              batch.getSchema(), own.dictionaries(), List.of("1 DIV k"), on(Backend.CPU))) {
        Projector lenient = projector.withRejects(_ -> {});
        assertRefused("index 132", () -> lenient.evaluate(batch, allocator));
        List<Streams.Encoded> batches = List.of(new Streams.Encoded(batch, own.dictionaries()));
        assertRefused(
            "index 132", () -> Streams.run(lenient, Streams.of(batches, allocator), allocator));
      }
    }
  }

  @Test
  void aVectorMustHaveTheLayoutThatItsFieldNames() {
    FieldType integer = FieldType.nullable(MinorType.INT.getType());
    List<FieldVector> vectors =
        List.of(
            new BigIntVector("a", integer, allocator),
            new VarCharVector("a", FieldType.nullable(ArrowType.LargeUtf8.INSTANCE), allocator),
            new IntVector("a", FieldType.nullable(ArrowType.Utf8.INSTANCE), allocator));
    for (FieldVector vector : vectors) {
      try (VectorSchemaRoot batch = VectorSchemaRoot.of(vector);
          Projector projector =
              Projector.compile(batch.getSchema(), List.of("a"), on(Backend.CPU))) {
        batch.setRowCount(2);
        assertRefused(
            vector.getClass().getSimpleName(), () -> projector.evaluate(batch, allocator));
      }
    }
  }

  @Test
  void aBatchWithoutColumnsCannotHaveANegativeLength() {
    VectorSchemaRoot batch = new VectorSchemaRoot(List.of(), List.of(), -1);
    try (Projector projector =
        Projector.compile(batch.getSchema(), List.of("1"), on(Backend.CPU))) {
      assertEquals(
          "[MALFORMED_ARROW] The batch is not valid Arrow: it has -1 rows.",
          assertThrows(ArrayFuseException.class, () -> projector.evaluate(batch, allocator))
              .getMessage());
    }
  }
}
