package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/// Lays out ranges of columns as the body of a record batch.
///
/// Only what the rows reach is included, with offsets moved to start at zero. Otherwise each small
/// slice of a large batch would carry all of its elements.
final class BodyEncoder {
  /// Sees to it that a column's dictionary is written before the batch.
  interface Dictionaries {
    /// For each entry of the column's dictionary, its index in the written one. Empty if they are
    /// the same.
    int[] write(Column encoded, Workspace workspace) throws IOException;
  }

  final List<ArrowFieldNode> nodes = new ArrayList<>();

  /// Views of the columns' memory, or of the workspace's.
  final List<ByteBuffer> buffers = new ArrayList<>();

  final List<Long> variadicCounts = new ArrayList<>();
  private final Dictionaries dictionaries;
  private final Workspace workspace;

  BodyEncoder(Dictionaries dictionaries, Workspace workspace) {
    this.dictionaries = dictionaries;
    this.workspace = workspace;
  }

  void add(Column column, int from, int to) throws IOException {
    Copier copier = new Copier(workspace, Copier.Sharing.SLICES);
    add(copier.select(column, Selection.range(from, to - from)));
  }

  private void add(Column column) throws IOException {
    Layout layout = column.shape().layout();
    int nulls = layout == Layout.NULL ? column.count() : column.nullCount();
    nodes.add(new ArrowFieldNode(column.count(), nulls));
    List<ArrowBuf> own = new ArrayList<>(column.buffers());
    if (layout.hasValidity() && nulls == 0) {
      own.set(0, workspace.allocate(0));
    }
    if (layout == Layout.BYTE_VIEWS) {
      variadicCounts.add((long) own.size() - layout.bufferCount());
    }
    if (column.dictionary() != null) {
      own.set(1, indexes(column, dictionaries.write(column, workspace)));
    }
    for (ArrowBuf buffer : own) {
      if (buffer.capacity() > Integer.MAX_VALUE) {
        throw new IOException("`" + column.shape().column() + "` has over 2 GiB in a few rows");
      }
      buffers.add(buffer.nioBuffer(0, (int) buffer.capacity()));
    }
    for (Column child : column.children()) {
      add(child);
    }
  }

  private ArrowBuf indexes(Column encoded, int[] moved) {
    if (moved.length == 0) {
      return encoded.buffers().get(1);
    }
    ArrowBuf indexes = workspace.allocate((long) encoded.count() * encoded.width());
    for (int row = 0; row < encoded.count(); row++) {
      int index = encoded.isNull(row) ? 0 : moved[encoded.targetRow(row)];
      Column.putInteger(indexes.memoryAddress(), encoded.width(), row, index);
    }
    return indexes;
  }
}
