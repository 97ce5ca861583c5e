package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Decoder;
import dev.arrayfuse.it.conformance.Table;
import dev.arrayfuse.it.layout.Encoder.Part;
import dev.arrayfuse.it.layout.Streams.Encoded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LayoutTrapsTest extends LayoutTest {
  private static final String DIVIDE = "transform(a, x -> 12 DIV x)";
  private static final ArrowType LIST = ArrowType.List.INSTANCE;

  @ParameterizedTest
  @EnumSource
  void valuesUnderANullRowAreNotEvaluated(Backend backend) {
    Part list =
        encoder.lists(
            "a", LIST, list(null, 1, 1), List.of(new long[] {0, 2, 3, 4}), integers(0, 0, 3, 4));
    assertEquals(list(null, list(4L), list(3L)), evaluate(DIVIDE, on(backend), 3, list));
  }

  @ParameterizedTest
  @EnumSource
  void valuesOutsideASliceAreNotEvaluated(Backend backend) {
    Part list =
        encoder.lists(
            "a", LIST, list(1, 1), List.of(new long[] {1, 3, 4}), integers(0, 3, 4, 6, 0));
    assertEquals(
        list(list(4L, 4L), list(2L)),
        evaluate("transform(a, (x, i) -> 12 DIV x + i)", on(backend), 2, list));
  }

  @ParameterizedTest
  @EnumSource
  void theNullRowOfAFixedSizeListIsNotEvaluated(Backend backend) {
    ArrowType pairs = new ArrowType.FixedSizeList(2);
    Part list = encoder.lists("a", pairs, list(1, null, 1), List.of(), integers(1, 2, 0, 0, 3, 4));
    for (boolean keep : new boolean[] {false, true}) {
      Options options = on(backend).withFixedSizeLists(keep);
      assertEquals(list(list(12L, 6L), null, list(4L, 3L)), evaluate(DIVIDE, options, 3, list));
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEmptyChildNeedsNoOffsets(Backend backend) {
    Part unallocated = new Part(Batches.field("item", Ddl.type("ARRAY<INT>")), _ -> {});
    Part list = encoder.lists("a", LIST, list(1, 1), List.of(new long[3]), unallocated);
    List<Object> empty = list(list(), list());
    assertEquals(
        empty, evaluate("transform(a, r -> transform(r, x -> x + 1))", on(backend), 2, list));
    assertEquals(empty, evaluate("a", on(backend), 2, list));
  }

  @Test
  void onlyATransformOfAFixedSizeListStaysOne() {
    Part inner =
        encoder.lists(
            "item", new ArrowType.FixedSizeList(1), list(1, null), List.of(), integers(5, 0));
    Part outer = encoder.lists("a", new ArrowType.FixedSizeList(2), list(1), List.of(), inner);
    VectorSchemaRoot batch = encoder.batch(1, List.of(outer));
    List<String> select =
        List.of(
            "transform(transform(a, r -> r), r -> transform(r, x -> x + 1)) AS both",
            "transform(a, r -> filter(r, x -> x > 1)) AS outer_only",
            "filter(a, r -> r IS NOT NULL) AS neither");
    try (Projector projector =
            Projector.compile(batch.getSchema(), select, on(Backend.CPU).withFixedSizeLists(true));
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      assertEquals(
          List.of("FixedSizeList(2) FixedSizeList(1)", "FixedSizeList(2) List", "List List"),
          result.getSchema().getFields().stream()
              .map(field -> field.getType() + " " + field.getChildren().getFirst().getType())
              .toList());
      assertEquals(
          List.of(list(list(list(6), null), list(list(5), null), list(list(5)))),
          Batches.rows(result));
    }
  }

  @Test
  void unsignedValuesKeepTheirTopBit() {
    for (int bits : new int[] {8, 16, 32}) {
      long largest = (1L << bits) - 1;
      Part column =
          Encoder.leaf(Field.nullable("a", new ArrowType.Int(bits, false)), list(largest));
      assertEquals(list(largest + 1), evaluate("a + 1L", on(Backend.CPU), 1, column));
    }
  }

  @Test
  void moreElementsThanOffsetsCanCountGiveAnErrorOrSmallerBatches() throws IOException {
    int rows = 2_100;
    int length = 1 << 20;
    long[] sizes = new long[rows];
    Arrays.fill(sizes, length);
    Part bytes =
        Encoder.leaf(
            Field.nullable("item", MinorType.TINYINT.getType()), Collections.nCopies(length, 1));
    Part overlapping =
        encoder.lists(
            "a",
            ArrowType.ListView.INSTANCE,
            Collections.nCopies(rows, 1),
            List.of(new long[rows], sizes),
            bytes);
    String select = "transform(a, x -> x IS NULL)";
    for (int workers : new int[] {1, 2}) {
      Options options = on(Backend.CPU).withWorkers(workers);
      assertEquals(
          "BATCH_TOO_LARGE",
          assertThrows(ArrayFuseException.class, () -> evaluate(select, options, rows, overlapping))
              .condition());
    }
    Encoded input = new Encoded(encoder.batch(rows, List.of(overlapping)), encoder.dictionaries());
    long elements = 0;
    try (Projector projector =
            Projector.compile(input.batch().getSchema(), List.of(select), on(Backend.CPU));
        ArrowReader results = projector.stream(Streams.of(List.of(input), allocator), allocator)) {
      while (results.loadNextBatch()) {
        elements +=
            results
                .getVectorSchemaRoot()
                .getVector(0)
                .getChildrenFromFields()
                .getFirst()
                .getValueCount();
      }
    }
    assertEquals((long) rows * length, elements);
  }

  /// Large enough for several workers' windows and several morsels, and for a device to merge.
  @ParameterizedTest
  @EnumSource
  void aLargeBatchIsCutFilteredAndPassedThrough(Encoding encoding) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (int id = 0; id < 2_500; id++) {
      int seed = id / 2;
      List<Integer> a =
          IntStream.range(0, 64).map(i -> 1 + (seed * 7 + i / 2) % 101).boxed().toList();
      rows.add(
          list(
              id,
              seed % 11 == 0 ? null : a,
              seed % 7 == 0 ? null : list(a.subList(0, seed % 3), null)));
    }
    List<String> select =
        List.of(
            "*",
            "transform(a, x -> 1000 DIV x + id) AS t",
            "transform(n, r -> filter(r, x -> 99 DIV x > 1)) AS f");
    var columns = Ddl.schema("id INT, a ARRAY<INT>, n ARRAY<ARRAY<INT>>");
    for (String filter : List.of("true", "id % 10 < 7")) {
      Options options = on(Backend.CPU).withFilter(filter).withFixedSizeLists(true);
      List<List<Object>> expected;
      try (VectorSchemaRoot plain = Batches.build(new Table(columns, rows), allocator);
          Projector projector =
              Projector.compile(plain.getSchema(), select, options.withBackend(Backend.REFERENCE));
          VectorSchemaRoot result = projector.evaluate(plain, allocator)) {
        expected = Batches.rows(result);
      }
      try (Encoder own = new Encoder(allocator, encoding)) {
        Encoded input = new Encoded(own.batch(columns, rows), own.dictionaries());
        Options parallel = (filter.equals("true") ? on(Backend.CPU) : options).withWorkers(3);
        try (Projector projector =
                Projector.compile(input.batch().getSchema(), own.dictionaries(), select, parallel);
            VectorSchemaRoot result = projector.evaluate(input.batch(), allocator);
            ArrowReader written =
                Streams.throughIpc(
                    projector.stream(Streams.of(List.of(input), allocator), allocator),
                    allocator)) {
          assertTrue(expected.equals(Decoder.rows(result, own.dictionaries())), "evaluate differs");
          assertTrue(expected.equals(Streams.drain(written)), "the stream differs");
        }
      }
    }
  }

  @Test
  void aDeviceGetsEveryEncodingMerged() {
    Options options = on(Backend.GPU);
    var columns = Ddl.schema("a ARRAY<INT>");
    List<List<Object>> rows =
        List.of(list(list(1, 2)), list((Object) null), list(list(3, 4)), list(list(3, 4)));
    List<List<Object>> once =
        List.of(
            list(list(1, 2), list(12L, 6L)),
            list(null, null),
            list(list(3, 4), list(4L, 3L)),
            list(list(3, 4), list(4L, 3L)));
    for (Encoding encoding : Encoding.values()) {
      try (Encoder own = new Encoder(allocator, encoding)) {
        Encoded input = new Encoded(own.batch(columns, rows), own.dictionaries());
        try (Projector projector =
            Projector.compile(
                input.batch().getSchema(), own.dictionaries(), List.of("a", DIVIDE), options)) {
          assertEquals(
              Collections.nCopies(5, once).stream().flatMap(List::stream).toList(),
              Streams.run(
                  projector, Streams.of(Collections.nCopies(5, input), allocator), allocator),
              encoding.name());
        }
      }
    }
  }
}
