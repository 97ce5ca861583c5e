package dev.arrayfuse.internal.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/// Writes a Parquet file, with row groups whose size does not depend on that of the batches.
public final class ParquetWriter implements BatchWriter {
  private static final long GROUP_BYTES = 64 << 20;
  private static final int GROUP_ROWS = 1 << 20;

  /// The most rows between two looks at the sizes of the pages and the row group.
  private static final int MAX_STEP = 1024;

  private final Schema schema;
  private final OutputStream out;
  private final Shredder.Plan plan;
  private final List<Shredder> shredders = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private long offset;
  private int rowsInGroup;
  private int step = 1;

  public ParquetWriter(Schema schema, Compression compression, OutputStream out)
      throws IOException {
    this.schema = schema;
    this.out = out;
    this.plan =
        new Shredder.Plan(
            new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new HashSet<>(), compression);
    plan.elements().add(new SchemaElement("schema").setNum_children(schema.getFields().size()));
    for (Field field : schema.getFields()) {
      shredders.add(
          new Shredder(Fields.decoded(field), List.of(field.getName()), Node.Levels.ROOT, plan));
    }
    out.write(ParquetReader.MAGIC.getBytes(US_ASCII));
    offset = ParquetReader.MAGIC.length();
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
  public void write(Batch batch) throws IOException {
    long size = groupSize();
    for (int from = 0; from < batch.rows(); ) {
      int count = Math.min(step, Math.min(batch.rows() - from, GROUP_ROWS - rowsInGroup));
      for (int i = 0; i < shredders.size(); i++) {
        shredders.get(i).write(batch.columns().get(i), from, from + count, 0);
      }
      from += count;
      rowsInGroup += count;
      // Aims at a quarter of a page a column, so that large rows do not make large pages.
      long fitting = count * (1L << 18) * plan.chunks().size() / (1 + groupSize() - size);
      step = Math.clamp(fitting, 1, Math.min(2 * step, MAX_STEP));
      for (ChunkWriter chunk : plan.chunks()) {
        chunk.endPageIfFull();
      }
      if (rowsInGroup == GROUP_ROWS || groupSize() >= GROUP_BYTES) {
        endGroup();
      }
      size = groupSize();
    }
  }

  private long groupSize() {
    return plan.chunks().stream().mapToLong(ChunkWriter::size).sum();
  }

  private void endGroup() throws IOException {
    long start = offset;
    long plainBytes = 0;
    List<ColumnChunk> columns = new ArrayList<>();
    for (ChunkWriter chunk : plan.chunks()) {
      columns.add(chunk.endChunk(out, offset));
      offset += requireNonNull(columns.getLast().getMeta_data()).getTotal_compressed_size();
      plainBytes += requireNonNull(columns.getLast().getMeta_data()).getTotal_uncompressed_size();
    }
    groups.add(
        new RowGroup(columns, plainBytes, rowsInGroup)
            .setFile_offset(start)
            .setTotal_compressed_size(offset - start));
    rowsInGroup = 0;
  }

  @Override
  public void finish() throws IOException {
    if (rowsInGroup > 0) {
      endGroup();
    }
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData footer = new FileMetaData(1, plan.elements(), rows, groups);
    ColumnOrder order = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
    footer.setColumn_orders(Collections.nCopies(plan.chunks().size(), order));
    FooterMetadata.write(schema, plan.withNullFixedLists(), footer);
    Bytes tail = new Bytes();
    Util.writeFileMetaData(footer, tail);
    tail.writeInt(tail.size());
    tail.write(ParquetReader.MAGIC.getBytes(US_ASCII));
    out.write(tail.array(), 0, tail.size());
  }
}
