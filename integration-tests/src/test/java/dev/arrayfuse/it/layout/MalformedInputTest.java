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
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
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
}
