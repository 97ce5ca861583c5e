package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Pointers;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Interrupts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// A resident table, as a few large chunks: a device pays for each with several launches.
public final class HeldTable implements ResidentTable {
  private static final long CHUNK_BYTES = 1 << 30;

  private final Schema schema;
  private final List<Shape> shapes;
  private final List<TableChunk> chunks = new ArrayList<>();
  private final Lifetime lifetime =
      new Lifetime("The resident table", () -> chunks.forEach(TableChunk::close));

  /// While it loads: the chunks from here on are single batches, which take that many bytes.
  private int joined;

  private long pendingBytes;

  private HeldTable(List<Shape> given, Map<String, String> metadata) {
    schema = new Schema(given.stream().map(Columns::plainField).toList(), metadata);
    shapes = schema.getFields().stream().map(field -> Shape.of(field, null)).toList();
  }

  public static HeldTable of(ResidentTable table) {
    if (!(table instanceof HeldTable held)) {
      throw new IllegalArgumentException("Only ResidentTable.load makes a resident table");
    }
    return held;
  }

  public static HeldTable load(ArrowReader reader, BufferAllocator allocator) throws IOException {
    JvmFlags.check();
    Schema stored = reader.getVectorSchemaRoot().getSchema();
    List<Shape> given =
        Errors.translating(
            () -> stored.getFields().stream().map(field -> Shape.of(field, reader)).toList());
    HeldTable table = Errors.translating(() -> new HeldTable(given, stored.getCustomMetadata()));
    boolean isWhole = false;
    try {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        table.change(() -> table.add(given, batch, reader, allocator));
      }
      table.change(() -> table.join(allocator));
      isWhole = true;
      return table;
    } catch (OutOfMemoryException e) {
      throw table.tooLarge(e);
    } finally {
      if (!isWhole) {
        table.close();
      }
    }
  }

  /// A table of one batch.
  public static HeldTable of(
      VectorSchemaRoot batch, DictionaryProvider dictionaries, BufferAllocator allocator) {
    List<Shape> given =
        Errors.translating(
            () ->
                batch.getSchema().getFields().stream()
                    .map(field -> Shape.of(field, dictionaries))
                    .toList());
    HeldTable table = new HeldTable(given, batch.getSchema().getCustomMetadata());
    table.change(() -> table.add(given, batch, dictionaries, allocator));
    return table;
  }

  private void change(Runnable work) {
    Errors.translating(
        () -> {
          try {
            Interrupts.check();
            work.run();
            return this;
          } catch (OutOfMemoryException e) {
            throw tooLarge(e);
          }
        });
  }

  private ArrayFuseException tooLarge(OutOfMemoryException cause) {
    return new ArrayFuseException(
        "OUT_OF_MEMORY",
        "The resident table does not fit the allocator's limit, which its first %s rows have reached. Raise the limit, or stream the rows."
            .formatted(rowCount()),
        cause);
  }

  private void add(
      List<Shape> given,
      VectorSchemaRoot batch,
      DictionaryProvider dictionaries,
      BufferAllocator allocator) {
    int rows = batch.getRowCount();
    ArrowErrors.checkRowCount(rows);
    if (rows == 0) {
      return;
    }
    chunks.add(
        chunk(
            rows,
            allocator,
            (i, memory) -> {
              Column column = Vectors.read(given.get(i), batch.getVector(i), dictionaries);
              if (column.count() < rows) {
                throw ArrowErrors.malformed(
                    column.shape(),
                    "it has %d values in a batch of %d rows".formatted(column.count(), rows));
              }
              Pointers.check(column, dictionaries);
              return Columns.plainCopy(column, rows, shapes.get(i), memory);
            }));
    pendingBytes += chunks.getLast().bytes();
    if (pendingBytes >= Math.min(CHUNK_BYTES, allocator.getHeadroom() / 2)) {
      join(allocator);
    }
  }

  /// Batches stay apart where one chunk would be too large for Arrow, or for the allocator
  /// meanwhile.
  private void join(BufferAllocator allocator) {
    List<TableChunk> pending = chunks.subList(joined, chunks.size());
    long rows = pending.stream().mapToLong(TableChunk::rows).sum();
    if (pending.size() > 1
        && rows <= Integer.MAX_VALUE
        && pendingBytes < allocator.getHeadroom() * 0.9) {
      try {
        TableChunk whole =
            chunk(
                (int) rows,
                allocator,
                (i, memory) ->
                    new Copier(memory, Copier.Sharing.NOTHING)
                        .join(
                            shapes.get(i),
                            pending.stream()
                                .map(
                                    chunk ->
                                        new Copier.Piece(
                                            chunk.columns().get(i),
                                            Selection.range(0, chunk.rows())))
                                .toList()));
        pending.forEach(TableChunk::close);
        pending.clear();
        chunks.add(whole);
      } catch (ColumnException e) {
        if (!e.isTooLarge()) {
          throw e;
        }
      }
    }
    joined = chunks.size();
    pendingBytes = 0;
  }

  private TableChunk chunk(
      int rows, BufferAllocator allocator, BiFunction<Integer, Workspace, Column> column) {
    Workspace memory = new Workspace(allocator);
    try {
      return new TableChunk(
          IntStream.range(0, shapes.size()).mapToObj(i -> column.apply(i, memory)).toList(),
          rows,
          memory);
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
  }

  /// They may be used between [Lifetime#enter] and [Lifetime#exit].
  public List<TableChunk> chunks() {
    return chunks;
  }

  public Lifetime lifetime() {
    return lifetime;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long rowCount() {
    return chunks.stream().mapToLong(TableChunk::rows).sum();
  }

  @Override
  public void close() {
    lifetime.close();
  }
}
