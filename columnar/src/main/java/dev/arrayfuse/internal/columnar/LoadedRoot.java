package dev.arrayfuse.internal.columnar;

import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/// A root whose row count can be set without touching its vectors. The usual setter resizes them,
/// which cuts the children of a dense union whose offsets have gaps.
public final class LoadedRoot extends VectorSchemaRoot {
  private final List<FieldVector> vectors;

  /// Takes over the list, which must be modifiable.
  public LoadedRoot(Schema schema, List<FieldVector> vectors) {
    super(schema, vectors, 0);
    this.vectors = vectors;
  }

  public void setLoadedRowCount(int rows) {
    List<FieldVector> hidden = List.copyOf(vectors);
    vectors.clear();
    setRowCount(rows);
    vectors.addAll(hidden);
  }
}
