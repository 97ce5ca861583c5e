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
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Decoder;
import dev.arrayfuse.it.layout.Encoder.Part;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The Arrow forms of strings, decimals, times, structs and maps, at their edges.
class TypeVariantsTest extends LayoutTest {
  private static final ArrowType SECONDS = new ArrowType.Timestamp(TimeUnit.SECOND, "UTC");
  private static final Field STRING = Field.nullable("c", ArrowType.Utf8.INSTANCE);

  @ParameterizedTest
  @EnumSource
  void everyTypeSurvivesEveryEncoding(Encoding encoding) {
    var columns =
        Ddl.schema(
            "s STRING, b BINARY, u DECIMAL(20,0), w DECIMAL(38,3), d DATE, t TIMESTAMP, n TIMESTAMP_NTZ, i INTERVAL DAY TO SECOND,"
                + " y INTERVAL YEAR TO MONTH, r STRUCT<x: STRING, z: ARRAY<DATE>>, m MAP<STRING, STRUCT<v: BINARY>>");
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < 70; row++) {
      Text text = Text.of("é".repeat(row / 2));
      Text pair = Text.wrap(new byte[] {(byte) row, -1});
      List<Object> values =
          list(
              text,
              pair,
              new BigDecimal("18446744073709551615").subtract(BigDecimal.valueOf(row)),
              new BigDecimal("-" + "9".repeat(1 + row / 2) + ".999"),
              row - 35,
              (row - 35) * 1_000_000L,
              (row - 35) * 1000L,
              -row * 1_000_000L,
              row,
              list(text, list(row, null)),
              list(list(text, list(pair)), list(Text.of("k"), null)));
      int nulled = row % 15;
      rows.add(
          IntStream.range(0, values.size())
              .mapToObj(i -> i == nulled ? null : values.get(i))
              .toList());
    }
    List<String> select =
        columns.stream()
            .map(column -> "transform(array(%s), e -> e)[0]".formatted(column.name()))
            .toList();
    try (Encoder own = new Encoder(allocator, encoding)) {
      VectorSchemaRoot batch = own.batch(columns, rows);
      for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
        try (Projector projector =
                Projector.compile(batch.getSchema(), own.dictionaries(), select, on(backend));
            VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
          assertEquals(
              columns.stream().map(column -> column.type()).toList(),
              Batches.types(result.getSchema()));
          assertEquals(rows, Batches.rows(result));
        }
      }
    }
  }

  @Test
  void finerUnitsRoundDown() {
    assertGives(
        list(-1L, 1L),
        "unix_micros(c)",
        words(new ArrowType.Timestamp(TimeUnit.NANOSECOND, "+02:00"), 2, -1, 1999));
    assertGives(
        list(-1, 0), "unix_date(c)", words(MinorType.DATEMILLI.getType(), 2, -1, 86_399_999));
    assertGives(
        list(86_400_000_000L - 1000),
        "c * 1",
        words(MinorType.INTERVALDAY.getType(), 1, 1L | -1L << 32));
    assertGives(
        list(-86_400_000_000L + 2),
        "c * 1",
        words(MinorType.INTERVALMONTHDAYNANO.getType(), 1, -1L << 32, 2500));
  }

  @Test
  void aValueThatDoesNotFitIsAnError() {
    assertFails(
        "INPUT_OUT_OF_RANGE",
        "9223372036855 seconds",
        "c > now()",
        words(SECONDS, 1, 9_223_372_036_855L));
    assertFails(
        "INPUT_OUT_OF_RANGE",
        "DATE",
        "year(c)",
        words(MinorType.DATEMILLI.getType(), 1, Long.MIN_VALUE));
    assertFails(
        "INPUT_OUT_OF_RANGE",
        "days",
        "-c",
        words(MinorType.INTERVALDAY.getType(), 1, Integer.MAX_VALUE));
    assertFails(
        "INPUT_OUT_OF_RANGE",
        "3 months",
        "-c",
        words(MinorType.INTERVALMONTHDAYNANO.getType(), 1, 3, 0));
    assertFails(
        "MALFORMED_ARROW",
        "2 digits",
        "c + 1",
        words(new ArrowType.Decimal(2, 0, 128), 1, -100, -1));
    assertFails(
        "MALFORMED_ARROW",
        "38 digits",
        "c + 1",
        words(new ArrowType.Decimal(38, 0, 128), 1, 0, Long.MIN_VALUE));
    assertFails(
        "MALFORMED_ARROW",
        "38 digits",
        "c + 1",
        words(new ArrowType.Decimal(38, 0, 256), 1, 1, 0, 1, 0));
    assertGives(
        list(new BigDecimal(-99)), "c + 0", words(new ArrowType.Decimal(2, 0, 128), 1, -99, -1));
  }

  @Test
  void garbageThatNoRowHoldsIsNoError() {
    Column times = words(SECONDS, 3, 1, Long.MAX_VALUE, 2);
    assertGives(list(1L, null, 2L), "unix_seconds(c.c)", struct(list(1, null, 1), times));
    assertFails("INPUT_OUT_OF_RANGE", "seconds", "unix_seconds(c.c)", struct(list(1, 1, 1), times));

    Column structs = struct(list(1, 1, 1), times);
    List<long[]> offsets = List.of(new long[] {0, 1, 2, 3});
    Column lists =
        new Column(
            3,
            encoder.lists("c", ArrowType.List.INSTANCE, list(1, null, 1), offsets, structs.part()));
    assertGives(list(list(1L), null, list(2L)), "transform(c, e -> unix_seconds(e.c))", lists);
  }

  @Test
  void aFieldThatIsNotReadIsNotDecoded() {
    Part broken =
        encoder.strings(
            Field.nullable("s", ArrowType.Utf8.INSTANCE), list(1), new long[] {0, 99}, new byte[2]);
    Column struct =
        struct(
            list(1),
            new Column(1, integers(7)),
            new Column(1, broken),
            words(SECONDS, 1, Long.MAX_VALUE));
    assertEquals(list(8), evaluate("c.item + 1", on(Backend.CPU), 1, struct.part()));
    assertFails("MALFORMED_ARROW", "0 to 99", "c.s = 'a'", struct);
  }

  @Test
  void stringsThatPointOutsideTheirBytesAreRefused() {
    for (long[] offsets :
        List.of(new long[] {0, 1, 5}, new long[] {2, 1, 3}, new long[] {-1, 1, 2})) {
      assertFails(
          "MALFORMED_ARROW",
          "offsets",
          "upper(c)",
          new Column(2, encoder.strings(STRING, list(1, 1), offsets, new byte[4])));
    }
    assertFails(
        "MALFORMED_ARROW",
        "offsets",
        "upper(c)",
        new Column(2, encoder.strings(STRING, list(null, 1), new long[] {0, 1, 5}, new byte[4])));
    Part view =
        Encoder.leaf(
            Field.nullable("c", ArrowType.Utf8View.INSTANCE),
            list(Text.of("longer than a view holds")));
    Part moved =
        new Part(view.field(), view.fill().andThen(vector -> vector.getDataBuffer().setInt(8, 1)));
    assertFails("MALFORMED_ARROW", "view", "upper(c)", new Column(1, moved));
  }

  @Test
  void aNullKeyIsRefused() {
    Part map =
        new Part(
            Batches.field("c", Ddl.type("MAP<INT, INT>")),
            vector -> {
              Batches.set(vector, 0, list(list(1, 2), list(null, 3)));
              vector.setValueCount(1);
            });
    assertFails("MALFORMED_ARROW", "null key", "c[5]", new Column(1, map));
  }

  @Test
  void outputsHaveTheArrowTypesThatSparkGives() {
    List<String> select =
        List.of(
            "timestamp_micros(item) AS t",
            "struct(item, item, 1 AS item_0, 2 AS ITEM) AS s",
            "map() AS m",
            "struct() AS e");
    VectorSchemaRoot batch = encoder.batch(1, List.of(integers(7)));
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      try (Projector projector =
              Projector.compile(
                  batch.getSchema(), select, on(backend).withTimeZone(ZoneId.of("Europe/Paris")));
          VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
        Schema schema = result.getSchema();
        assertEquals(
            new ArrowType.Timestamp(TimeUnit.MICROSECOND, "Europe/Paris"),
            schema.findField("t").getType());
        assertEquals(
            List.of("item_1", "item_2", "item_0", "ITEM"),
            schema.findField("s").getChildren().stream().map(Field::getName).toList());
        assertEquals(list(list(7L, list(7, 7, 1, 2), list(), list())), Batches.rows(result));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLICED", "LARGE_LIST", "LIST_VIEW"})
  void morselsAreCutByWhatLiesInsideStructs(Encoding encoding) throws Exception {
    Text text = Text.of("x".repeat(200_000));
    List<Object> numbers = IntStream.range(0, 20_000).<Object>mapToObj(i -> (long) i).toList();
    List<List<Object>> rows =
        IntStream.range(0, 16).mapToObj(row -> list(list(text, list(list(row, numbers))))).toList();
    for (String select :
        List.of("contains(c.s, 'y')", "exists(map_values(c.m), v -> exists(v, e -> e < 0))")) {
      try (Encoder own = new Encoder(allocator, encoding)) {
        VectorSchemaRoot batch =
            own.batch(Ddl.schema("c STRUCT<s: STRING, m: MAP<INT, ARRAY<BIGINT>>>"), rows);
        Options options = on(Backend.CPU).withWorkers(1);
        try (Projector projector = Projector.compile(batch.getSchema(), List.of(select), options);
            ArrowReader results =
                projector.stream(
                    Streams.of(List.of(new Streams.Encoded(batch, own.dictionaries())), allocator),
                    allocator)) {
          assertTrue(results.loadNextBatch());
          List<List<Object>> first = Decoder.rows(results.getVectorSchemaRoot(), results);
          assertTrue(first.size() <= 8, select + " ran " + first.size() + " rows at once");
          assertEquals(list(false), first.getFirst());
        }
      }
    }
  }

  private record Column(int rows, Part part) {}

  /// A column without nulls whose data buffer holds those 64-bit words.
  private static Column words(ArrowType type, int rows, long... words) {
    return new Column(
        rows,
        new Part(
            Field.nullable("c", type),
            vector -> {
              BaseFixedWidthVector fixed = (BaseFixedWidthVector) vector;
              fixed.allocateNew(rows);
              IntStream.range(0, words.length)
                  .forEach(i -> fixed.getDataBuffer().setLong(8L * i, words[i]));
              IntStream.range(0, rows).forEach(fixed::setIndexDefined);
              fixed.setValueCount(rows);
            }));
  }

  private Column struct(List<?> rows, Column... fields) {
    return new Column(
        rows.size(),
        encoder.struct("c", rows, List.of(fields).stream().map(Column::part).toList()));
  }

  private void assertGives(List<Object> expected, String select, Column column) {
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      assertEquals(
          expected,
          evaluate(select, on(backend), column.rows(), column.part()),
          backend + ": " + select);
    }
  }

  private void assertFails(String condition, String words, String select, Column column) {
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      ArrayFuseException error =
          assertThrows(
              ArrayFuseException.class,
              () -> evaluate(select, on(backend), column.rows(), column.part()));
      assertEquals(condition, error.condition(), error.getMessage());
      assertTrue(error.getMessage().contains(words) && error.row().isEmpty(), error.getMessage());
    }
  }
}
