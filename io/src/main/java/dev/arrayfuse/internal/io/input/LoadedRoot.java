package dev.arrayfuse.internal.io.input;

import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/// A root whose row count can be set without touching its vectors. The usual setter resizes them,
/// which for list views and dense unions trusts entries under nulls and can cut their children.
final class LoadedRoot extends VectorSchemaRoot {
  private boolean hidesVectors;

  LoadedRoot(Schema schema, List<FieldVector> vectors) {
    super(schema, vectors, 0);
  }

  void setLoadedRowCount(int rows) {
    hidesVectors = true;
    setRowCount(rows);
    hidesVectors = false;
  }

  @Override
  public List<FieldVector> getFieldVectors() {
    return hidesVectors ? List.of() : super.getFieldVectors();
  }
}
