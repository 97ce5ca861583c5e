package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.io.parquet.LeafType;
import dev.arrayfuse.internal.io.parquet.Node;
import java.io.IOException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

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
