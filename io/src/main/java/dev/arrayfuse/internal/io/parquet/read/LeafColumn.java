package dev.arrayfuse.internal.io.parquet.read;

import org.apache.parquet.format.ColumnMetaData;
import java.io.IOException;
import dev.arrayfuse.internal.columnar.Shape;
import org.apache.parquet.format.RowGroup;
import dev.arrayfuse.internal.io.parquet.LeafType;
import org.apache.parquet.format.ColumnChunk;
import dev.arrayfuse.internal.io.parquet.Node;
import static java.util.Objects.requireNonNull;
import static dev.arrayfuse.internal.io.CorruptException.require;

/// A column of the file, which is a leaf of its schema.
record LeafColumn(Node.Leaf leaf, Node.Levels levels, Shape shape) {
  LeafType type() {
    return leaf.type();
  }

  ColumnMetaData chunkOf(RowGroup group) throws IOException {
    require(leaf.column() < group.getColumnsSize(), "a row group has too few columns");
    ColumnChunk chunk = requireNonNull(group.getColumns()).get(leaf.column());
    if (chunk.isSetCrypto_metadata() || chunk.isSetFile_path()) {
      throw new IOException("columns that are encrypted or in another file are not supported");
    }
    return requireNonNull(chunk.getMeta_data());
  }
}
