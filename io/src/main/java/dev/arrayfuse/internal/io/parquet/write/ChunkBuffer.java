package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import dev.arrayfuse.internal.io.parquet.Node;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Collects the levels and values of one column until its row group ends.
final class ChunkBuffer {
  /// A column of the file.
  record Leaf(SchemaElement element, Kind kind, List<String> path, Node.Levels levels) {}

  /// What has been collected. Nothing changes it.
  record Chunk(
      Leaf leaf, int entries, LevelBits repetitions, LevelBits definitions, ChunkValues values) {}

  private final Leaf leaf;
  private final int presentLevel;
  private LevelBits repetitions;
  private LevelBits definitions;
  private ChunkValues values;
  private int entries;
  private int capacity;

  /// Rows whose values are still to be copied, so that those of many lists go at once.
  private @Nullable Column pending;

  private int pendingFrom;
  private int pendingTo;
  private boolean pendingNulls;

  ChunkBuffer(Leaf leaf, Field field, Workspace workspace) {
    this.leaf = leaf;
    this.presentLevel = leaf.levels.definition();
    this.repetitions = new LevelBits(leaf.levels.repetition(), 0);
    this.definitions = new LevelBits(presentLevel, 0);
    this.values =
        leaf.element.getType() == Type.BYTE_ARRAY
            ? new TextValues(workspace)
            : new FixedValues(leaf.element, field, new GrowingBuffer(workspace));
  }

  void addAbsent(int repetition, int definition) {
    definitions.set(addEntries(1, repetition), definition);
  }

  /// Adds rows that follow one another in the innermost list around them, or in the file.
  @SuppressWarnings("ReferenceEquality") // Within a batch, a column is one object.
  void addRows(Column column, int from, int to, int firstRepetition, boolean hasNulls)
      throws IOException {
    int first = addEntries(to - from, firstRepetition);
    for (int done = 0; hasNulls && done < to - from; done += Long.SIZE) {
      int count = Math.min(Long.SIZE, to - from - done);
      definitions.set(
          first + done,
          ~Bits.read(column.address(0), (long) from + done, count) & Bits.lowMask(count),
          presentLevel - 1);
    }
    if (column != pending || from != pendingTo) {
      flush();
      pending = column;
      pendingFrom = from;
      pendingNulls = hasNulls;
    }
    pendingTo = to;
  }

  private int addEntries(int count, int firstRepetition) {
    int first = entries;
    if (count > capacity - first) {
      capacity = ArrowErrors.checkedCount((long) first + count + 4096);
      repetitions.reserve(capacity);
      definitions.reserve(capacity);
    }
    entries += count;
    repetitions.set(first, firstRepetition);
    return first;
  }

  /// Copies what it still needs of the batch.
  void flush() throws IOException {
    Column column = pending;
    pending = null;
    if (column != null) {
      values.add(column, pendingFrom, pendingTo, pendingNulls);
    }
  }

  long byteSize() {
    return values.byteSize() + entries / 2;
  }

  /// Follows [#flush]. The next row group is collected in that workspace.
  Chunk seal(Workspace next) {
    Chunk chunk = new Chunk(leaf, entries, repetitions, definitions, values);
    repetitions = new LevelBits(repetitions.max(), capacity);
    definitions = new LevelBits(presentLevel, capacity);
    values = values.successor(next);
    entries = 0;
    return chunk;
  }
}
