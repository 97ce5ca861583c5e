package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.it.conformance.Decoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.Text;
import org.junit.jupiter.api.Test;

class PassThroughTest extends LayoutTest {
  private static final Path FILES =
      Path.of(System.getProperty("arrayfuse.root", ".."), "../shared/formats/arrow");

  @Test
  void aColumnKeepsItsMemoryTypeAndMetadata() {
    FieldType type = new FieldType(false, ArrowType.Utf8.INSTANCE, null, Map.of("unit", "word"));
    Schema schema = new Schema(List.of(new Field("s", type, null)), Map.of("origin", "test"));
    try (VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
        Projector star = Projector.compile(schema, List.of("*"), Options.defaults());
        Projector renamed = Projector.compile(schema, List.of("s AS t"), Options.defaults())) {
      ((VarCharVector) batch.getVector(0)).setSafe(0, new Text("word"));
      batch.setRowCount(1);
      assertEquals(schema, star.outputSchema());
      try (VectorSchemaRoot result = renamed.evaluate(batch, allocator)) {
        assertEquals(new Field("t", type, null), result.getVector("t").getField());
        assertEquals(
            batch.getVector(0).getDataBufferAddress(), result.getVector(0).getDataBufferAddress());
      }
    }
  }

  @Test
  void publicFilesSurviveStreamsFiltersAndRejects() throws IOException {
    assumeTrue(Files.isDirectory(FILES), "../shared/formats is absent");
    List<Path> files;
    try (Stream<Path> all = Files.list(FILES)) {
      files = all.filter(file -> file.toString().endsWith(".stream")).toList();
    }
    assertFalse(files.isEmpty());
    for (Path file : files) {
      List<List<Object>> expected = new ArrayList<>();
      try (ArrowReader reader = open(file)) {
        while (reader.loadNextBatch()) {
          expected.addAll(Decoder.rows(reader.getVectorSchemaRoot(), reader));
          checkFilterAndRejects(reader.getVectorSchemaRoot(), reader);
        }
      }
      ArrowReader input = open(file);
      try (BufferAllocator otherRoot = new RootAllocator();
          Projector star =
              Projector.compile(
                  input.getVectorSchemaRoot().getSchema(), List.of("*"), Options.defaults());
          ArrowReader written = Streams.throughIpc(star.stream(input, otherRoot), allocator)) {
        assertEquals(expected, Streams.drain(written), file.toString());
      }
    }
  }

  private ArrowReader open(Path file) throws IOException {
    return new ArrowStreamReader(Files.newInputStream(file), allocator);
  }

  private void checkFilterAndRejects(VectorSchemaRoot read, ArrowReader reader) {
    int columns = read.getFieldVectors().size();
    try (IntVector numbers = new IntVector("n", allocator)) {
      IntStream.range(0, read.getRowCount()).forEach(row -> numbers.setSafe(row, row));
      numbers.setValueCount(read.getRowCount());
      List<FieldVector> vectors = new ArrayList<>(read.getFieldVectors());
      vectors.add(numbers);
      VectorSchemaRoot batch = new VectorSchemaRoot(vectors);
      List<List<Object>> rows = Decoder.rows(batch, reader);
      List<List<Object>> rejected = new ArrayList<>();
      Options options = on(Backend.CPU).withFilter("2 DIV (n % 3) = 1");
      try (Projector projector = Projector.compile(batch.getSchema(), List.of("*"), options);
          VectorSchemaRoot result =
              projector
                  .withRejects(
                      bad ->
                          Decoder.rows(bad, reader)
                              .forEach(row -> rejected.add(row.subList(0, columns + 1))))
                  .evaluate(batch, allocator)) {
        assertEquals(everyThird(rows, 2), Decoder.rows(result, reader));
        assertEquals(everyThird(rows, 0), rejected);
      }
    }
  }

  private static List<List<Object>> everyThird(List<List<Object>> rows, int first) {
    return IntStream.range(0, rows.size())
        .filter(row -> row % 3 == first)
        .mapToObj(rows::get)
        .toList();
  }
}
