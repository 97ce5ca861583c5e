package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.ColumnSource;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import dev.arrayfuse.internal.runtime.compile.InputColumns;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.jspecify.annotations.Nullable;

/// Takes batches from a reader so that they outlive its next load.
///
/// Most readers load each batch into new buffers, which are simply retained. But a reader may also
/// overwrite its vectors in place, and only its second batch shows which kind it is. Until then,
/// and for good if it reuses them, a small batch is copied, and a large one is only lent: nothing
/// more may be read until it is done.
final class ReadAhead {
  /// A larger batch has morsels enough to keep the workers busy without reading ahead.
  private static final long LARGEST_COPY_BYTES = 4 << 20;

  /// A batch, with the dictionaries that its rows are delivered with. `memory` keeps both alive.
  record Taken(InputBatch input, Map<Long, Column> dictionaries, Workspace memory) {
    boolean mayMergeWith(Taken other) {
      return input.isNumberedWith(other.input) && Column.areSame(dictionaries, other.dictionaries);
    }
  }

  private enum Habit {
    UNKNOWN,
    REUSES,
    REPLACES
  }

  private final ArrowReader source;
  private final Projection projection;
  private final InputColumns columns;
  private final boolean needsAllColumns;
  private final Arguments arguments;
  private final BufferAllocator allocator;
  private final Set<Object> firstSeen = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable ColumnSource own;
  private Habit habit;
  private long rows;

  ReadAhead(
      ArrowReader source,
      Query query,
      boolean needsAllColumns,
      Arguments arguments,
      BufferAllocator allocator) {
    this.source = source;
    this.projection = query.projection();
    this.columns = query.inputs();
    this.needsAllColumns = needsAllColumns;
    this.arguments = arguments;
    this.allocator = allocator;
    this.habit =
        source instanceof ArrowStreamReader || source instanceof ArrowFileReader
            ? Habit.REPLACES
            : Habit.UNKNOWN;
  }

  Arguments arguments() {
    return arguments;
  }

  /// Whether the column is alive in a taken batch.
  boolean isTaken(int column) {
    return needsAllColumns || columns.isUsed(column);
  }

  /// The next batch that has rows, or null at the end. The caller closes its memory.
  @Nullable Taken next() throws IOException {
    if (source instanceof TableReader table) {
      TableChunk chunk = table.nextChunk();
      if (chunk == null) {
        return null;
      }
      Workspace memory = new Workspace(allocator);
      rows += chunk.rows();
      return new Taken(
          InputBatch.of(chunk, rows - chunk.rows(), arguments, memory), Map.of(), memory);
    }
    if (rows == 0
        && source instanceof ColumnSource narrowed
        && columns.areExactly(source.getVectorSchemaRoot().getSchema())) {
      narrowed.narrow(new QueryDemand(projection, arguments, needsAllColumns));
      own = ColumnSource.of(source);
    }
    if (own != null) {
      ColumnSource.Batch batch = own.nextColumns();
      if (batch == null) {
        return null;
      }
      // A row keeps the numbers that it would have if all were read.
      rows += batch.skippedRows();
      var _ = arguments.numberRows(batch.skippedRows());
      return taken(batch.columns(), batch.rows(), false, Map.of(), batch.memory());
    }
    while (source.loadNextBatch()) {
      Interrupts.check();
      VectorSchemaRoot batch = source.getVectorSchemaRoot();
      Workspace memory = new Workspace(allocator);
      try {
        List<Column> read = columns.read(batch, source, needsAllColumns);
        if (batch.getRowCount() > 0) {
          return take(batch, read, memory);
        }
      } catch (RuntimeException | Error e) {
        memory.close();
        throw e;
      }
    }
    return null;
  }

  private Taken take(VectorSchemaRoot batch, List<Column> read, Workspace memory) {
    List<ArrowBuf> buffers = new ArrayList<>();
    read.forEach(column -> collect(column, buffers));
    learnHabit(batch, buffers);
    boolean isOurs = habit == Habit.REPLACES;
    boolean copies =
        !isOurs && buffers.stream().mapToLong(ArrowBuf::capacity).sum() <= LARGEST_COPY_BYTES;
    int count = batch.getRowCount();
    List<Column> kept = new ArrayList<>(read);
    for (int i = 0; i < kept.size(); i++) {
      if (isTaken(i)) {
        kept.set(i, keep(read.get(i), copies, memory));
      }
    }
    Map<Long, Column> dictionaries = new HashMap<>();
    dictionaries().forEach((id, values) -> dictionaries.put(id, keep(values, copies, memory)));
    if (isOurs) {
      // Should the reader ever want to reuse them, it now finds that it must allocate.
      batch.clear();
    }
    return taken(kept, count, !isOurs && !copies, dictionaries, memory);
  }

  private Taken taken(
      List<Column> kept,
      int count,
      boolean isLent,
      Map<Long, Column> dictionaries,
      Workspace memory) {
    InputBatch input =
        new InputBatch(kept, count, rows, arguments.numberRows(count), isLent, arguments, memory);
    rows += count;
    return new Taken(input, dictionaries, memory);
  }

  /// The dictionaries of the taken columns, as the reader has them now.
  Map<Long, Column> dictionaries() {
    Map<Long, Column> dictionaries = new HashMap<>();
    for (int column = 0; column < columns.shapes().size(); column++) {
      if (isTaken(column)) {
        addDictionaries(columns.shapes().get(column), dictionaries);
      }
    }
    return dictionaries;
  }

  private void addDictionaries(Shape shape, Map<Long, Column> dictionaries) {
    shape.children().forEach(child -> addDictionaries(child, dictionaries));
    if (shape.isDictionaryEncoded()) {
      long id = shape.field().getDictionary().getId();
      Dictionary dictionary = dictionaries.containsKey(id) ? null : source.lookup(id);
      if (dictionary != null) {
        Shape values = Shape.of(dictionary.getVector().getField(), null);
        dictionaries.put(id, Vectors.read(values, dictionary.getVector(), null));
        addDictionaries(values, dictionaries);
      }
    }
  }

  private static Column keep(Column column, boolean copies, Workspace memory) {
    if (copies) {
      return new Copier(memory, Copier.Sharing.NOTHING)
          .select(column, Selection.range(0, column.count()));
    }
    column.retainIn(memory);
    return column;
  }

  private void learnHabit(VectorSchemaRoot root, List<ArrowBuf> buffers) {
    if (habit != Habit.UNKNOWN) {
      return;
    }

    if (rows == 0) {
      firstSeen.add(root);
      firstSeen.addAll(buffers);
    } else {
      // A reader that hands out several roots may be lending ones that it needs again.
      boolean replaces =
          firstSeen.contains(root) && buffers.stream().noneMatch(firstSeen::contains);
      habit = replaces ? Habit.REPLACES : Habit.REUSES;
      firstSeen.clear();
    }
  }

  private static void collect(Column column, List<ArrowBuf> buffers) {
    column.buffers().stream().filter(buffer -> buffer.capacity() > 0).forEach(buffers::add);
    column.children().forEach(child -> collect(child, buffers));
  }
}
