package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The rows that a job gives. They live as long as the job's memory and input do.
///
/// @param rejected the rows that failed, if they are wanted and there are any
/// @param failure the error of the row at which the job stopped, if it did
record Outcome(
    List<Column> columns,
    int rows,
    @Nullable Outcome rejected,
    @Nullable ArrayFuseException failure) {

  /// New vectors that hold the columns' buffers.
  VectorSchemaRoot toBatch(Schema schema, BufferAllocator allocator) {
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
}
