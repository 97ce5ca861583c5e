package dev.arrayfuse.internal.io.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.parquet.FooterMetadata;
import dev.arrayfuse.internal.io.parquet.LeafElements;
import dev.arrayfuse.internal.io.parquet.Node;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/// Writes a Parquet file, with row groups whose size does not depend on that of the batches.
public final class ParquetWriter implements BatchWriter {
  private static final long GROUP_BYTES = 32 << 20;
  private static final int GROUP_ROWS = 1 << 18;

  /// The most rows between two looks at the row group's size.
  private static final int MAX_STEP = 2048;

  /// The most row groups that are encoded at once.
  private static final int MOST_GROUPS = 8;

  private final Schema schema;
  private final Compression compression;
  private final Workers workers;
  private final OutputStream out;
  private final Shredder.Plan plan;
  private final List<Shredder> shredders = new ArrayList<>();
  private final Deque<EncodingGroup> encoding = new ArrayDeque<>();
  private final List<RowGroup> groups = new ArrayList<>();

  /// That of the row group that is being collected.
  private Workspace memory = Workspace.uncharged();

  private long offset;
  private int rowsInGroup;
  private int step = 1;

  public ParquetWriter(Schema schema, Compression compression, Workers workers, OutputStream out)
      throws IOException {
    this.schema = schema;
    this.compression = compression;
    this.workers = workers;
    this.out = out;
    this.plan =
        new Shredder.Plan(
            new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new HashSet<>(), memory);
    plan.elements().add(new SchemaElement("schema").setNum_children(schema.getFields().size()));
    for (Field field : schema.getFields()) {
      shredders.add(
          new Shredder(Fields.decoded(field), List.of(field.getName()), Node.Levels.ROOT, plan));
    }
    out.write(FooterMetadata.MAGIC.getBytes(US_ASCII));
    offset = FooterMetadata.MAGIC.length();
  }

  /// Refuses a schema that Parquet cannot hold.
  public static void check(String file, Schema schema) {
    if (schema.getFields().isEmpty()) {
      throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
          "Cannot write %s: Parquet needs at least one column.", file);
    }
    for (Field column : schema.getFields()) {
      Optional<Field> refused = Fields.find(List.of(column), f -> !LeafElements.isSupported(f));
      if (refused.isPresent()) {
        throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
            "Cannot write %s: Parquet cannot hold the type %s in column `%s`.",
            file, Fields.describe(refused.get()), column.getName());
      }
    }
  }

  @Override
  public boolean takesDictionaries() {
    return true;
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int from = 0; from < batch.rows(); ) {
      long before = groupSize();
      int count = Math.min(step, Math.min(batch.rows() - from, GROUP_ROWS - rowsInGroup));
      for (int i = 0; i < shredders.size(); i++) {
        shredders.get(i).write(batch.columns().get(i), from, from + count, 0);
      }
      for (ChunkBuffer chunk : plan.chunks()) {
        chunk.flush();
      }
      from += count;
      rowsInGroup += count;
      // Steps start small and double, because nothing tells how large a row is.
      step =
          Math.clamp(
              count * (GROUP_BYTES / 32) / (1 + groupSize() - before),
              1,
              Math.min(2 * step, MAX_STEP));
      if (rowsInGroup == GROUP_ROWS || groupSize() >= GROUP_BYTES) {
        endGroup();
      }
    }
    writeGroups(Integer.MAX_VALUE);
  }

  private long groupSize() {
    long size = 0;
    for (ChunkBuffer chunk : plan.chunks()) {
      size += chunk.byteSize();
    }
    return size;
  }

  private void endGroup() throws IOException {
    Workspace next = Workspace.uncharged();
    List<ChunkBuffer.Chunk> chunks = plan.chunks().stream().map(chunk -> chunk.seal(next)).toList();
    encoding.add(new EncodingGroup(rowsInGroup, chunks, memory, compression, workers));
    memory = next;
    rowsInGroup = 0;
    writeGroups(Math.min(workers.count() - 1, MOST_GROUPS));
  }

  /// Writes the row groups that are ready, and waits for more until at most that many are left.
  private void writeGroups(int mostLeft) throws IOException {
    while (!encoding.isEmpty() && (encoding.size() > mostLeft || encoding.element().isDone())) {
      try (EncodingGroup oldest = encoding.remove()) {
        groups.add(oldest.writeTo(out, offset));
        offset += groups.getLast().getTotal_compressed_size();
      }
    }
  }

  @Override
  public void releaseMemory() throws IOException {
    if (rowsInGroup > 0) {
      endGroup();
    }
    writeGroups(0);
  }

  @Override
  public void close() {
    while (!encoding.isEmpty()) {
      encoding.removeLast().close();
    }
    memory.close();
  }

  @Override
  public void finish() throws IOException {
    releaseMemory();
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData footer = new FileMetaData(1, plan.elements(), rows, groups);
    ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    footer.setColumn_orders(Collections.nCopies(plan.chunks().size(), order));
    FooterMetadata.write(schema, plan.withNullFixedLists(), footer);
    Bytes tail = new Bytes();
    Util.writeFileMetaData(footer, tail);
    tail.writeInt(tail.size());
    tail.write(FooterMetadata.MAGIC.getBytes(US_ASCII));
    out.write(tail.array(), 0, tail.size());
  }
}
