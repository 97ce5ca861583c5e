package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/// An allocator that fails a test that leaks, and batches to and from lists of rows.
abstract class Fixture {
  static final Schema SCHEMA = schema("id INT, a ARRAY<INT>");
  static final Options CPU = Options.defaults().withBackend(Backend.CPU).withFallback(false);

  final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void closeAllocator() {
    allocator.close();
  }

  static Schema schema(String ddl) {
    return ArrowTypes.schema(Ddl.schema(ddl));
  }

  static List<Object> list(Object... values) {
    return Arrays.asList(values);
  }

  /// Rows of [#SCHEMA] with positive elements. A negative length stands for a null list.
  static List<List<Object>> generate(int rows, IntUnaryOperator lengths) {
    List<List<Object>> all = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      int id = row;
      int length = lengths.applyAsInt(row);
      all.add(
          list(
              id,
              length < 0
                  ? null
                  : IntStream.range(0, length)
                      .map(i -> 1 + (31 * id + 17 * i) % 100)
                      .boxed()
                      .toList()));
    }
    return all;
  }

  VectorSchemaRoot batch(Schema schema, List<List<Object>> rows) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
    try (Workspace memory = new Workspace(allocator)) {
      for (int i = 0; i < schema.getFields().size(); i++) {
        int column = i;
        List<Object> values = rows.stream().map(row -> row.get(column)).toList();
        Shape shape = Shape.of(schema.getFields().get(i), null);
        Vectors.load(Boxed.column(shape, values, memory), batch.getVector(i), allocator);
      }
    }
    batch.setRowCount(rows.size());
    return batch;
  }

  static List<List<Object>> rows(VectorSchemaRoot batch) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.getRowCount(); row++) {
      List<Object> values = new ArrayList<>();
      for (FieldVector vector : batch.getFieldVectors()) {
        Object value = vector.getObject(row);
        values.add(value instanceof Text ? value.toString() : value);
      }
      rows.add(values);
    }
    return rows;
  }

  List<List<Object>> evaluate(Projector projector, List<List<Object>> rows) {
    try (VectorSchemaRoot batch = batch(SCHEMA, rows);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      assertEquals(projector.outputSchema(), result.getSchema());
      return rows(result);
    }
  }

  List<List<Object>> evaluate(List<String> select, Options options, List<List<Object>> rows) {
    try (Projector projector = Projector.compile(SCHEMA, select, options)) {
      return evaluate(projector, rows);
    }
  }

  static ArrayFuseException assertFails(String condition, Executable work) {
    ArrayFuseException error = assertThrows(ArrayFuseException.class, work);
    assertEquals(condition, error.condition(), error.getMessage());
    return error;
  }
}
