package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.column.Column;
import dev.arrayfuse.internal.io.column.ColumnBuilder;
import dev.arrayfuse.internal.io.column.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/// Lays out ranges of columns as the body of a record batch.
///
/// Only what the rows reach is included, with offsets moved to start at zero. Otherwise each small
/// slice of a large batch would carry all of its elements.
final class BodyEncoder {
  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);

  /// Sees to it that a column's dictionary is written before the batch.
  interface Dictionaries {
    /// For each entry of the column's dictionary, its index in the written one. Empty if they are
    /// the same.
    int[] write(Column encoded) throws IOException;
  }

  final List<ArrowFieldNode> nodes = new ArrayList<>();

  /// Some are views of the columns' memory.
  final List<ByteBuffer> buffers = new ArrayList<>();

  final List<Long> variadicCounts = new ArrayList<>();
  private final Dictionaries dictionaries;

  BodyEncoder(Dictionaries dictionaries) {
    this.dictionaries = dictionaries;
  }

  void add(Column column, int from, int to) throws IOException {
    addNode(column, from, to);
    switch (column.layout()) {
      case NULL -> {}
      case BITS -> buffers.add(bits(column.buffers().get(1), from, to));
      case FIXED -> addEntries(column, 1, from, to);
      case BYTES, LARGE_BYTES -> {
        addOffsets(column, from, to);
        buffers.add(from == to ? EMPTY : view(column, 2, column.integer(from), column.integer(to)));
      }
      case LIST, LARGE_LIST -> {
        addOffsets(column, from, to);
        add(
            column.child(0),
            from == to ? 0 : column.start(from),
            from == to ? 0 : column.start(to));
      }
      case BYTES_VIEW -> addViews(column, from, to);
      case LIST_VIEW, LARGE_LIST_VIEW -> addListViews(column, from, to);
      case FIXED_LIST -> add(column.child(0), column.start(from), column.start(to));
      case STRUCT -> addChildren(column, from, to);
      case SPARSE_UNION -> {
        buffers.add(view(column, 0, from, to));
        addChildren(column, from, to);
      }
      case DENSE_UNION -> addDenseUnion(column, from, to);
      case RUN_END -> addRuns(column, from, to);
      case DICTIONARY -> addIndexes(column, from, to);
    }
  }

  private void addNode(Column column, int from, int to) {
    int nulls = column.layout() == Layout.NULL ? to - from : 0;
    if (column.nullCount() > 0) {
      ByteBuffer validity = bits(column.buffers().getFirst(), from, to);
      nulls = to - from;
      for (int i = 0; i < validity.limit(); i++) {
        nulls -= Integer.bitCount(validity.get(i) & 0xff);
      }
      buffers.add(nulls == 0 ? EMPTY : validity);
    } else if (column.layout().hasValidity()) {
      buffers.add(EMPTY);
    }
    nodes.add(new ArrowFieldNode(to - from, nulls));
  }

  private static ByteBuffer bits(ArrowBuf bitmap, int from, int to) {
    if (from == to) {
      return EMPTY;
    }
    int size = Math.ceilDiv(to - from, 8);
    byte[] bytes = new byte[size + 1];
    bitmap.getBytes(from / 8, bytes, 0, Math.ceilDiv(to, 8) - from / 8);
    int shift = from % 8;
    for (int i = 0; i < size && shift > 0; i++) {
      bytes[i] = (byte) ((bytes[i] & 0xff) >>> shift | bytes[i + 1] << (8 - shift));
    }
    bytes[size - 1] &= (byte) (0xff >>> (8L * size - (to - from)));
    return ByteBuffer.wrap(Arrays.copyOf(bytes, size));
  }

  private static ByteBuffer view(Column column, int buffer, long from, long to) throws IOException {
    if (to - from > Integer.MAX_VALUE) {
      throw new IOException("`" + column.field().getName() + "` has over 2 GiB in a few rows");
    }
    return from == to ? EMPTY : column.buffers().get(buffer).nioBuffer(from, (int) (to - from));
  }

  private void addEntries(Column column, int buffer, long from, long to) throws IOException {
    buffers.add(view(column, buffer, from * column.width(), to * column.width()));
  }

  private void addChildren(Column column, int from, int to) throws IOException {
    for (Column child : column.children()) {
      add(child, from, to);
    }
  }

  private void addOffsets(Column column, int from, int to) throws IOException {
    if (from == to) {
      buffers.add(ByteBuffer.allocate(column.width()));
    } else if (column.integer(from) == 0) {
      addEntries(column, 1, from, to + 1L);
    } else {
      Bytes offsets = new Bytes();
      long first = column.integer(from);
      for (int row = from; row <= to; row++) {
        offsets.writeInteger(column.integer(row) - first, column.width());
      }
      buffers.add(offsets.buffer());
    }
  }

  private void addViews(Column column, int from, int to) {
    Bytes views = new Bytes();
    Bytes data = new Bytes();
    Bytes inline = new Bytes();
    for (int row = from; row < to; row++) {
      byte[] value = column.isNull(row) ? new byte[0] : column.bytes(row);
      inline.clear();
      Bytes home = value.length > Layout.INLINE_BYTES ? data : inline;
      home.write(value);
      ColumnBuilder.writeView(home, home.size() - value.length, value.length, views);
    }
    buffers.add(views.buffer());
    buffers.add(data.buffer());
    variadicCounts.add(1L);
  }

  private void addListViews(Column column, int from, int to) throws IOException {
    int low = Integer.MAX_VALUE;
    int high = 0;
    for (int row = from; row < to; row++) {
      if (hasElements(column, row)) {
        low = Math.min(low, column.start(row));
        high = Math.max(high, column.end(row));
      }
    }
    Bytes offsets = new Bytes();
    Bytes sizes = new Bytes();
    for (int row = from; row < to; row++) {
      boolean used = hasElements(column, row);
      offsets.writeInteger(used ? column.start(row) - low : 0, column.width());
      sizes.writeInteger(used ? column.integer(2, row) : 0, column.width());
    }
    buffers.add(offsets.buffer());
    buffers.add(sizes.buffer());
    add(column.child(0), Math.min(low, high), high);
  }

  private static boolean hasElements(Column listView, int row) {
    return !listView.isNull(row) && listView.integer(2, row) > 0;
  }

  private void addDenseUnion(Column column, int from, int to) throws IOException {
    int[] low = new int[column.children().size()];
    int[] high = new int[low.length];
    Arrays.fill(low, Integer.MAX_VALUE);
    for (int row = from; row < to; row++) {
      int member = column.unionMember(row);
      low[member] = Math.min(low[member], column.targetRow(row));
      high[member] = Math.max(high[member], column.targetRow(row) + 1);
    }
    Bytes offsets = new Bytes();
    for (int row = from; row < to; row++) {
      offsets.writeInt(column.targetRow(row) - low[column.unionMember(row)]);
    }
    buffers.add(view(column, 0, from, to));
    buffers.add(offsets.buffer());
    for (int member = 0; member < low.length; member++) {
      add(column.child(member), Math.min(low[member], high[member]), high[member]);
    }
  }

  private void addRuns(Column column, int from, int to) throws IOException {
    Column ends = column.child(0);
    int first = from == to ? 0 : column.targetRow(from);
    int last = from == to ? 0 : column.targetRow(to - 1) + 1;
    Bytes moved = new Bytes();
    for (int run = first; run < last; run++) {
      moved.writeInteger(Math.min(ends.integer(run), to) - from, ends.width());
    }
    nodes.add(new ArrowFieldNode(last - first, 0));
    buffers.add(EMPTY);
    buffers.add(moved.buffer());
    add(column.child(1), first, last);
  }

  private void addIndexes(Column column, int from, int to) throws IOException {
    int[] moved = dictionaries.write(column);
    if (moved.length == 0) {
      addEntries(column, 1, from, to);
      return;
    }
    Bytes indexes = new Bytes();
    for (int row = from; row < to; row++) {
      indexes.writeInteger(column.isNull(row) ? 0 : moved[column.targetRow(row)], column.width());
    }
    buffers.add(indexes.buffer());
  }
}
