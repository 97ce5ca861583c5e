package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.LIST;
import static dev.arrayfuse.io.Types.field;
import static dev.arrayfuse.io.Types.one;
import static dev.arrayfuse.io.Types.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Batches as a stream of results has them: small, sliced, encoded, and many.
final class BatchShapesTest extends FileTest {
  private static final Schema LISTS = one(LIST, field("item", INT));

  /// Gives the root `rows` lists of `size` elements that count up from `first`, which is also the
  /// first offset.
  private static void fillLists(VectorSchemaRoot root, int rows, int size, int first) {
    ListVector lists = (ListVector) root.getVector(0);
    IntVector elements = (IntVector) lists.getDataVector();
    lists.setInitialCapacity(rows, size);
    lists.allocateNew();
    lists.getOffsetBuffer().setInt(0, first);
    for (int row = 0; row < rows; row++) {
      lists.startNewValue(row);
      lists.endValue(row, size);
    }
    for (int i = 0; i < first + rows * size; i++) {
      elements.setSafe(i, i);
    }
    root.setRowCount(rows);
  }

  private Path writeLists(String name, int batches, int rows, int size, int first) {
    Path file = folder.resolve(name);
    try (VectorSchemaRoot root = VectorSchemaRoot.create(LISTS, allocator);
        Output output = Output.to(file).open(LISTS, null)) {
      fillLists(root, rows, size, first);
      for (int i = 0; i < batches; i++) {
        output.write(root, null);
      }
      output.commit();
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet", "a.jsonl"})
  void elementsBeforeTheFirstOffsetAreLeftOut(String name) throws IOException {
    Path file = writeLists(name, 1, 2, 2, 100_003);
    assertEquals("{\"v\":[100003,100004]}\n{\"v\":[100005,100006]}\n", rows(open(file)));
    assertTrue(Files.size(file) < 2000, "the file has " + Files.size(file) + " bytes");
  }

  @Test
  void smallBatchesMakeLargeRowGroups() throws IOException {
    byte[] file = Files.readAllBytes(writeLists("a.parquet", 1000, 300, 1, 0));
    int size = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    List<RowGroup> groups =
        Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - size, size))
            .getRow_groups();
    assertEquals(
        List.of(1L << 18, 300_000 - (1L << 18)),
        groups.stream().map(RowGroup::getNum_rows).toList());
  }

  /// Its first pages are dictionary-encoded and its last are plain.
  @Test
  void aColumnOutgrowsItsParquetDictionary() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 30_000; i++) {
      rows.append("{\"v\":\"")
          .append("x".repeat(100))
          .append(i < 12_000 ? i % 3 : i)
          .append("\"}\n");
    }
    assertEquals(
        rows.toString(), rows(open(write("a.parquet", one(Types.STRING), rows.toString()))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet"})
  void moreThanTheMemoryLimitStreamsThrough(String name) throws IOException {
    Path file = writeLists(name, 200, 10, 10_000, 0);
    allocator.setLimit(16 << 20);
    long elements = 0;
    try (Input input = open(file)) {
      ArrowReader reader = input.read();
      while (reader.loadNextBatch()) {
        ListVector lists = (ListVector) reader.getVectorSchemaRoot().getVector(0);
        int count = lists.getDataVector().getValueCount();
        elements += count;
        assertEquals((elements - 1) % 100_000, ((IntVector) lists.getDataVector()).get(count - 1));
      }
    }
    assertEquals(20_000_000, elements);
  }

  /// Writes one batch for each dictionary, with all of its values and a null.
  private Path writeDictionaries(String name, List<List<String>> dictionaries) {
    DictionaryEncoding encoding = new DictionaryEncoding(5, false, new ArrowType.Int(8, true));
    Schema schema =
        schema(new Field("v", new FieldType(true, encoding.getIndexType(), encoding), null));
    Path file = folder.resolve(name);
    try (VarCharVector values = new VarCharVector("values", allocator);
        VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
      DictionaryProvider provider =
          new DictionaryProvider.MapDictionaryProvider(new Dictionary(values, encoding));
      try (Output output = Output.to(file).open(schema, provider)) {
        for (List<String> dictionary : dictionaries) {
          TinyIntVector indexes = (TinyIntVector) root.getVector(0);
          values.reset();
          indexes.reset();
          for (int i = 0; i < dictionary.size(); i++) {
            values.setSafe(i, dictionary.get(i).getBytes(UTF_8));
            indexes.setSafe(i, i);
          }
          values.setValueCount(dictionary.size());
          root.setRowCount(dictionary.size() + 1);
          output.write(root, provider);
        }
        output.commit();
      }
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet", "a.jsonl"})
  void dictionariesMayChangeInPlace(String name) throws IOException {
    List<List<String>> dictionaries =
        List.of(List.of("a", "b"), List.of("a", "b"), List.of("c", "a"), List.of("d", "b", "e"));
    Path file = writeDictionaries(name, dictionaries);
    String expected = "a b - a b - c a - d b e - ";
    String read = rows(open(file, file));
    assertEquals(
        expected.repeat(2),
        read.replace("null", "-").replaceAll("\\{\"v\":|[\"}]", "").replace('\n', ' '));
  }

  @Test
  void anArrowFileRefusesMoreValuesThanItsIndexesCanCount() {
    List<List<String>> many = IntStream.range(0, 129).mapToObj(i -> List.of("v" + i)).toList();
    assertFails("FAILED_WRITE_FILE", () -> writeDictionaries("a.arrow", many), "more than 128");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.parquet"})
  void runsAreKeptOrExpanded(String name) throws IOException {
    Schema schema =
        one(
            ArrowType.RunEndEncoded.INSTANCE,
            Field.notNullable("run_ends", INT),
            field("values", INT));
    try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
        Output output = Output.to(folder.resolve(name)).open(schema, null)) {
      RunEndEncodedVector runs = (RunEndEncodedVector) root.getVector(0);
      ((IntVector) runs.getRunEndsVector()).setSafe(0, 2);
      ((IntVector) runs.getRunEndsVector()).setSafe(1, 9);
      ((IntVector) runs.getValuesVector()).setSafe(0, 7);
      runs.getChildrenFromFields().forEach(child -> child.setValueCount(2));
      root.setRowCount(3);
      output.write(root, null);
      output.commit();
    }
    assertEquals("{\"v\":7}\n{\"v\":7}\n{\"v\":null}\n", rows(open(folder.resolve(name))));
  }
}
