package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.runtime.bind.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The rows that a range gives. They live as long as the range's memory and input do.
///
/// @param rejected the rows that failed, if they are wanted and there are any
/// @param failure the error of the row at which the range stopped, if it did
public record ResultRows(
    List<Column> columns,
    int rows,
    @Nullable ResultRows rejected,
    @Nullable ArrayFuseException failure) {

  /// The same rows with the bytes of every string, so that the one thread that loads the vectors
  /// need not make them.
  public ResultRows decoded(Workspace memory) {
    return new ResultRows(
        columns.stream().map(column -> Dictionaries.decoded(column, memory)).toList(),
        rows,
        rejected,
        failure);
  }

  /// New vectors that hold the columns' buffers.
  public VectorSchemaRoot toBatch(Schema schema, BufferAllocator allocator) {
    List<FieldVector> vectors = new ArrayList<>(columns.size());
    try {
      return Errors.translating(
          () -> {
            for (int i = 0; i < columns.size(); i++) {
              vectors.add(schema.getFields().get(i).createVector(allocator));
              Vectors.load(columns.get(i), vectors.getLast(), allocator);
            }
            return new VectorSchemaRoot(schema, vectors, rows);
          });
    } catch (RuntimeException | Error e) {
      vectors.forEach(FieldVector::close);
      throw e;
    }
  }

  /// Lends the rejected rows, if there are any, to the consumer.
  public void deliverRejects(
      Schema schema, @Nullable Consumer<VectorSchemaRoot> consumer, BufferAllocator allocator) {
    if (rejected != null && consumer != null) {
      try (VectorSchemaRoot batch = rejected.toBatch(schema, allocator)) {
        consumer.accept(batch);
      }
    }
  }
}
