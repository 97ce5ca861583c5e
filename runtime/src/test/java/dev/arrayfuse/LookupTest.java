package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupTest extends Fixture {
  private static final Resolver SQL = new Resolver(true, ZoneOffset.UTC);
  private static final Options REFERENCE = Options.defaults().withBackend(Backend.REFERENCE);

  /// The table's keys are also its probes, with the others. The answer is what `=` gives.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INT | 1, NULL, -1, 1, 0, 2147483647 | INT | 7, -2147483648
          TINYINT | 1, -128, 1 | BIGINT | 257, 4294967297
          BIGINT | 5, -5, 0, 5 | INT | 6
          BOOLEAN | true, NULL, true | BOOLEAN | false
          DOUBLE | 'NaN', '-0.0', '0.0', '1.5', '-Infinity', 'NaN' | DOUBLE | '-1.5', 'Infinity'
          FLOAT | 'NaN', '-0.0', '0.5', '-3' | FLOAT | '0.0', '3'
          FLOAT | 'NaN', '0.5', '-3' | DOUBLE | '0.50000000001', '1e300'
          INT | 1, 2, 2 | DOUBLE | 1.5, 1e10
          INT | 1, 2 | STRING | '3', ' 2'
          DECIMAL(9,2) | 1.5, -1.5, 1.50, 3 | DECIMAL(30,4) | 1.5001, 100000000000
          DECIMAL(38,0) | 99999999999999999999999, -1, -1 | DECIMAL(38,0) | 18446744073709551615
          DATE | '2024-02-29', '1969-12-31' | TIMESTAMP | '2024-02-29 00:00:01'
          TIMESTAMP | '2024-02-29 10:00:00', NULL | TIMESTAMP | '2024-02-29'
          STRING | '', 'a', 'ab', 'abc', 'abcd', 'é', NULL, 'a', 'abcdefgh', 'abcdefghijklmnop', 'abcdefghijklmnopq', repeat('x', 99) | STRING | 'A', 'aa', 'abcdXfghijklmnop', 'abcdefghijklmnopr', repeat('x', 98)
          BINARY | X'00', X'0000', X'FF' | BINARY | X'', X'000000'
          STRUCT<a: INT, b: STRING> | struct(1, 'x'), struct(NULL, 'x'), NULL, struct(1, NULL), struct(1, 'x') | STRUCT<a: BIGINT, b: STRING> | struct(4294967297, 'x'), struct(NULL, NULL), struct(4294967297, NULL)
          ARRAY<DOUBLE> | array(), array(-0.0D), array(NULL), array(0D), array(double('NaN'), 1) | ARRAY<DOUBLE> | array(0D, 0D)
          """)
  void keysMatchWhereTheyAreEqual(String held, String keys, String probed, String others) {
    List<?> own = values(keys, held);
    List<Object> probes = new ArrayList<>(values("array(" + keys + ")", held, probed));
    probes.addAll(values(others, probed));
    probes.add(null);
    List<Integer> numbers = IntStream.range(0, own.size()).boxed().toList();
    String joined = "filter(numbers, n -> keys[n] = p)";
    try (Lookup table = table(held, own, "INT", numbers);
        VectorSchemaRoot batch =
            batch(
                schema(
                    "keys ARRAY<%s>, numbers ARRAY<INT>, probes ARRAY<%s>".formatted(held, probed)),
                List.of(list(own, numbers, probes)))) {
      List<List<Object>> expected =
          run(
              batch,
              REFERENCE,
              "transform(probes, p -> " + joined + ")",
              "transform(probes, p -> get(" + joined + ", 0))");
      for (Options options : List.of(REFERENCE, CPU)) {
        assertEquals(
            expected,
            run(
                batch,
                options.withLookup("t", table),
                "transform(probes, p -> lookup_all('t', p))",
                "transform(probes, p -> lookup('t', p))"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          BOOLEAN | true, NULL, false
          SMALLINT | 1, 2, NULL
          STRING | 'one', NULL, 'three'
          DECIMAL(38,2) | 1.25, 99999999999999999999999.5, -3
          DECIMAL(5,2) | 1.25, NULL, -3
          ARRAY<STRING> | array('a', NULL), array(), NULL
          MAP<STRING, ARRAY<INT>> | map('a', array(1)), NULL, map('b', NULL)
          STRUCT<x: DOUBLE, s: STRING> | struct(1, 'a'), NULL, struct(NULL, 'c')
          """)
  void valuesOfAnyTypeComeBack(String type, String three) {
    List<?> values = values(three, type);
    try (Lookup table = table("INT", list(1, 2, 1), type, values);
        VectorSchemaRoot batch =
            batch(schema("id INT, v ARRAY<" + type + ">"), List.of(list(1, values)))) {
      List<List<Object>> expected =
          run(batch, REFERENCE, "v[0]", "v[1]", "get(v, 9)", "array(v[0], v[2])", "v[0] AS folded");
      for (Options options : List.of(REFERENCE, CPU)) {
        assertEquals(
            expected,
            run(
                batch,
                options.withLookup("t", table),
                "lookup('t', id)",
                "lookup('t', id + 1)",
                "lookup('t', -id)",
                "lookup_all('t', id)",
                "lookup('t', 1)"));
      }
    }
  }

  /// Key `k` has `k` rows, spread over the table, so many a tile ends within a key's matches.
  @Test
  void matchesResumeAfterATileAndKeepTheirOrder() {
    List<Integer> sizes = List.of(1, 5000, 4095, 3, 4096, 4097);
    List<Integer> keys = new ArrayList<>();
    for (int round = 0; round < 5000; round++) {
      for (int size : sizes) {
        keys.add(round < size ? size : null);
      }
    }
    List<Integer> probes = List.of(4095, 9, 5000, 1, 4097, 4096, 3, 5000);
    List<List<Integer>> expected =
        probes.stream()
            .map(
                key ->
                    IntStream.range(0, keys.size())
                        .filter(i -> key.equals(keys.get(i)))
                        .boxed()
                        .toList())
            .toList();
    try (Lookup table =
        table("INT", keys, "INT", IntStream.range(0, keys.size()).boxed().toList())) {
      assertEquals(
          List.of(list(expected, expected.stream().flatMap(List::stream).toList())),
          evaluate(
              List.of("transform(a, x -> lookup_all('t', x)) AS each", "flatten(each)"),
              CPU.withLookup("t", table),
              List.of(list(0, probes))));
    }
  }

  @Test
  void matchedStringsServeInTestsAndFilters() {
    try (Lookup table =
        table("INT", list(1, 2, 2), "STRING", values("'apple pie', 'pear', 'apricot'", "STRING"))) {
      assertEquals(
          List.of(list(list(false, null, true), list(true, false), 1, 2)),
          evaluate(
              List.of(
                  "transform(a, x -> endswith(lookup('t', x), 'pie'))",
                  "transform(lookup_all('t', id), s -> contains(s, 'ea'))",
                  "size(filter(lookup_all('t', id), s -> s LIKE 'ap%'))",
                  "size(array_distinct(transform(array(1, id, id), x -> lookup('t', x))))"),
              CPU.withLookup("t", table).withFilter("lookup('t', id) = 'pear'"),
              List.of(list(1, list()), list(2, list(2, 3, 1)), list(3, null))));
    }
  }

  @Test
  void aStreamCutsItsBatchesByTheMatches() throws IOException {
    List<Integer> sevens = Collections.nCopies(20_000, 7);
    try (Lookup table = table("INT", sevens, "INT", sevens);
        Projector projector =
            Projector.compile(SCHEMA, List.of("lookup_all('t', id)"), CPU.withLookup("t", table));
        ArrowReader results =
            projector.stream(
                new ListReader(this, Collections.nCopies(200, list(7, null)), 200), allocator)) {
      int rows = 0;
      while (results.loadNextBatch()) {
        int count = results.getVectorSchemaRoot().getRowCount();
        assertTrue(count < 50, count + " rows in a batch");
        rows += count;
      }
      assertEquals(200, rows);
    }
  }

  @Test
  void aProjectorKeepsATableThatIsClosedAndThreadsShareIt() {
    Lookup table = table("INT", list(1, 2), "INT", list(10, 20));
    Options options = CPU.withLookup("t", table);
    List<String> select = List.of("lookup('t', id)");
    try (Projector projector = Projector.compile(SCHEMA, select, options)) {
      table.close();
      table.close();
      assertThrows(IllegalStateException.class, () -> Projector.compile(SCHEMA, select, options));
      IntStream.range(0, 64)
          .parallel()
          .forEach(
              _ -> assertEquals(List.of(list(20)), evaluate(projector, List.of(list(2, null)))));
      assertTrue(allocator.getAllocatedMemory() > 0);
    }
    assertEquals(0, allocator.getAllocatedMemory());
  }

  @Test
  void aReaderGivesManyBatches() throws IOException {
    List<List<Object>> rows =
        List.of(list(1, list(2, 3)), list(4, list()), list(null, list(5)), list(1, null));
    try (ArrowReader reader = new ListReader(this, rows, 3);
        Lookup table = Lookup.read(reader, allocator);
        Projector projector =
            Projector.compile(SCHEMA, List.of("lookup_all('t', id)"), CPU.withLookup("t", table))) {
      assertEquals(
          List.of(list(list(list(2, 3), null)), list(list())),
          evaluate(projector, List.of(list(1, null), list(2, null))));
      assertTrue(
          projector.explain().contains("Lookup table t: 3 rows, 2 keys of INT"),
          projector.explain());
    }
  }

  /// The second batch replaces both dictionaries, and one of them lies inside a list.
  @Test
  void dictionariesOfAReaderAreDecoded() throws IOException {
    Field key = encoded("k", 1);
    Field value =
        new Field("v", FieldType.nullable(ArrowType.List.INSTANCE), List.of(encoded("item", 2)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot batch =
            VectorSchemaRoot.create(new Schema(List.of(key, value)), allocator);
        VarCharVector keys = new VarCharVector("keys", allocator);
        VarCharVector items = new VarCharVector("items", allocator);
        ArrowStreamWriter writer =
            new ArrowStreamWriter(
                batch,
                new MapDictionaryProvider(
                    new Dictionary(keys, key.getDictionary()),
                    new Dictionary(items, value.getChildren().getFirst().getDictionary())),
                bytes)) {
      try (VectorSchemaRoot indexes =
              batch(
                  SCHEMA, List.of(list(1, list(0, null, 1)), list(null, list(0)), list(0, null)));
          ArrowRecordBatch buffers = new VectorUnloader(indexes).getRecordBatch()) {
        new VectorLoader(batch).load(buffers);
      }
      for (List<String> words : List.of(List.of("a", "b", "x", "y"), List.of("b", "c", "p", "q"))) {
        fill(keys, words.subList(0, 2));
        fill(items, words.subList(2, 4));
        writer.writeBatch();
      }
      assertTrue(
          assertFails(
                  "INVALID_LOOKUP",
                  () -> Lookup.of(batch.getVector(0), batch.getVector(1), allocator))
              .getMessage()
              .contains("must come from a reader"));
    }
    try (ArrowReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
        Lookup table = Lookup.read(reader, allocator)) {
      assertEquals(
          List.of(list("[null]"), list("[[x, null, y], null]"), list("[[p, null, q]]"), list("[]")),
          evaluate(
              List.of("string(lookup_all('t', substr('abcd', id + 1, 1)))"),
              CPU.withLookup("t", table),
              generate(4, _ -> 0)));
    }
  }

  /// Run ends of 16 bits count the rows of each batch, but not those of the table.
  @Test
  void runsOfManyBatchesAreDecoded() throws IOException {
    Field runs =
        new Field(
            "k",
            FieldType.notNullable(ArrowType.RunEndEncoded.INSTANCE),
            List.of(
                Field.notNullable("run_ends", new ArrowType.Int(16, true)),
                Field.nullable("values", new ArrowType.Int(32, true))));
    int rows = 20_000;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot batch =
            VectorSchemaRoot.create(
                new Schema(List.of(runs, Field.nullable("v", ArrowType.Null.INSTANCE))),
                allocator);
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, bytes)) {
      RunEndEncodedVector keys = (RunEndEncodedVector) batch.getVector(0);
      ((SmallIntVector) keys.getRunEndsVector()).setSafe(0, rows);
      ((IntVector) keys.getValuesVector()).setSafe(0, 1);
      keys.getChildrenFromFields().forEach(child -> child.setValueCount(1));
      batch.setRowCount(rows);
      writer.writeBatch();
      writer.writeBatch();
    }
    try (ArrowReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
        Lookup table = Lookup.read(reader, allocator)) {
      assertEquals(
          List.of(list(0), list(2 * rows)),
          evaluate(
              List.of("size(lookup_all('t', id))"),
              CPU.withLookup("t", table),
              generate(2, _ -> 0)));
    }
  }

  @Test
  void anEmptyTableMatchesNothingAndAKeyStillFails() {
    try (Lookup table = table("INT", list(), "STRING", list())) {
      Options options = CPU.withLookup("t", table);
      List<List<Object>> rows = List.of(list(0, null));
      assertEquals(
          List.of(list(null, list(), list())),
          evaluate(
              List.of("lookup('t', id)", "lookup_all('t', id)", "lookup_all('t', NULL)"),
              options,
              rows));
      assertFails(
          "DIVIDE_BY_ZERO", () -> evaluate(List.of("lookup_all('t', 1 DIV id)"), options, rows));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          lookup('nmes', 'a') | UNRESOLVED_LOOKUP
          lookup(string(id), 'a') | DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
          lookup('names', id) | DATATYPE_MISMATCH.LOOKUP_KEY_TYPE
          lookup_all('names', a) | DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
          """)
  void aBadCallIsRefused(String select, String condition) {
    try (Lookup table = table("STRING", list(), "INT", list())) {
      assertFails(
          condition,
          () -> Projector.compile(SCHEMA, List.of(select), CPU.withLookup("names", table)));
      assertFails(
          "UNSUPPORTED_DATATYPE",
          () ->
              Projector.compile(
                  SCHEMA,
                  List.of("id"),
                  CPU.withLookup("names", table).withParameter("p", "TIME")));
    }
  }

  @Test
  void aBadTableIsRefusedAndLeaksNothing() {
    assertFails("INVALID_LOOKUP", () -> table("MAP<INT, INT>", list(), "INT", list()));
    try (VectorSchemaRoot many = batch(SCHEMA, generate(20_000, _ -> 1));
        VectorSchemaRoot few = batch(SCHEMA, generate(1, _ -> 1));
        BufferAllocator small = allocator.newChildAllocator("small", 0, 700_000)) {
      assertFails(
          "INVALID_LOOKUP", () -> Lookup.of(many.getVector(0), few.getVector(0), allocator));
      assertFails("OUT_OF_MEMORY", () -> Lookup.of(many.getVector(0), many.getVector(1), small));
    }
  }

  private static Field encoded(String name, long dictionary) {
    ArrowType.Int index = new ArrowType.Int(32, true);
    return new Field(
        name, new FieldType(true, index, new DictionaryEncoding(dictionary, false, index)), null);
  }

  private static void fill(VarCharVector vector, List<String> words) {
    vector.reset();
    for (int i = 0; i < words.size(); i++) {
      vector.setSafe(i, words.get(i).getBytes(StandardCharsets.UTF_8));
    }
    vector.setValueCount(words.size());
  }

  private static List<?> values(String items, String type) {
    return values("array(" + items + ")", type, type);
  }

  private static List<?> values(String array, String through, String type) {
    Expr.Literal literal =
        SQL.constant("CAST(CAST(%s AS ARRAY<%s>) AS ARRAY<%s>)".formatted(array, through, type));
    return (List<?>) literal.value();
  }

  private Lookup table(String keyType, List<?> keys, String valueType, List<?> values) {
    List<List<Object>> rows =
        IntStream.range(0, keys.size()).mapToObj(i -> list(keys.get(i), values.get(i))).toList();
    try (VectorSchemaRoot batch = batch(schema("k " + keyType + ", v " + valueType), rows)) {
      return Lookup.of(batch.getVector(0), batch.getVector(1), allocator);
    }
  }

  private List<List<Object>> run(VectorSchemaRoot batch, Options options, String... select) {
    try (Projector projector = Projector.compile(batch.getSchema(), List.of(select), options);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return rows(result);
    }
  }
}
