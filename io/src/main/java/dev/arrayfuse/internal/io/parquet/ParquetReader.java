package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.SequentialReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Reads a Parquet file in batches of a few MiB, whatever the size of its row groups.
public final class ParquetReader extends SequentialReader {
  static final String MAGIC = "PAR1";

  private static final int TAIL_BYTES = 8;

  /// The most rows between two looks at the batch's size.
  private static final int MAX_STEP = 512;

  private final FileChannel file;
  private final long dataEnd;
  private final List<Node> nodes;
  private final Schema schema;
  private final Iterator<RowGroup> groups;
  private final long totalRows;
  private final List<ColumnBuilder> builders = new ArrayList<>();
  private final List<LeafReader> leaves = new ArrayList<>();
  private final Workspace dictionaries = Workspace.uncharged();
  private long leftInGroup;
  private long rowsRead;

  public ParquetReader(FileChannel file) throws IOException {
    this.file = file;
    long size = file.size();
    byte[] tail =
        size < MAGIC.length() + TAIL_BYTES
            ? new byte[TAIL_BYTES]
            : new FileRange(file, size - TAIL_BYTES, size).readExactly(TAIL_BYTES);
    if (!new String(tail, Integer.BYTES, MAGIC.length(), US_ASCII).equals(MAGIC)) {
      throw new EOFException("the Parquet footer is missing");
    }
    int footerSize = Bytes.intAt(tail, 0);
    this.dataEnd = size - TAIL_BYTES - footerSize;
    require(footerSize > 0 && dataEnd >= MAGIC.length(), "the footer's length is wrong");
    FileMetaData footer = decode(new FileRange(file, dataEnd, size).readExactly(footerSize));
    FooterMetadata metadata = FooterMetadata.read(footer);
    SparkFooter spark = new SparkFooter(metadata.custom());
    this.nodes =
        spark.apply(
            SchemaReader.read(requireNonNull(footer.getSchema()), metadata.originalFields()));
    this.schema = new Schema(nodes.stream().map(Node::field).toList(), spark.lastingEntries());
    this.groups = requireNonNull(footer.getRow_groups()).iterator();
    // Not the footer's own count, which some writers leave at zero.
    this.totalRows =
        requireNonNull(footer.getRow_groups()).stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  private static FileMetaData decode(byte[] footer) throws CorruptException {
    try {
      // The limit keeps Thrift from allocating for a list that the footer is too short to hold.
      int limit = (int) Math.min(Integer.MAX_VALUE, 8L * footer.length);
      return Util.readFileMetaData(new ByteArrayInputStream(footer), limit);
    } catch (IOException | RuntimeException e) {
      throw new CorruptException("the Parquet footer cannot be decoded", e);
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Batch next(List<Integer> columns, Workspace workspace) throws IOException {
    for (int column : columns.subList(builders.size(), columns.size())) {
      builders.add(new ColumnBuilder(nodes.get(column).field(), workspace));
      LeafReader.addAll(nodes.get(column), builders.getLast(), leaves);
    }
    builders.forEach(builder -> builder.restart(workspace));
    int rows = 0;
    long bytes = 0;
    while (rows < BATCH_ROWS && bytes < BATCH_BYTES && (leftInGroup > 0 || startGroup())) {
      // Steps start small and double, because nothing tells how large a row is.
      long fitting = rows * (BATCH_BYTES - bytes) / (bytes + 1);
      int step = Math.clamp(Math.min(fitting, rows), 1, Math.min(MAX_STEP, BATCH_ROWS - rows));
      rows += readRows((int) Math.min(step, leftInGroup));
      bytes = builders.stream().mapToLong(ColumnBuilder::byteSize).sum();
    }
    return rows == 0 ? null : new Batch(rows, builders.stream().map(ColumnBuilder::build).toList());
  }

  private boolean startGroup() throws IOException {
    while (groups.hasNext()) {
      RowGroup group = groups.next();
      leftInGroup = group.getNum_rows();
      require(leftInGroup >= 0, "a row count is negative");
      if (leftInGroup > 0) {
        dictionaries.close();
        for (LeafReader leaf : leaves) {
          leaf.start(group, file, dataEnd, dictionaries);
        }
        return true;
      }
    }
    return false;
  }

  private int readRows(int count) throws IOException {
    leftInGroup -= count;
    rowsRead += count;
    for (LeafReader leaf : leaves) {
      leaf.readRows(count);
      if (leftInGroup == 0) {
        leaf.finish();
      }
    }
    return count;
  }

  @Override
  public double progress() {
    return (double) rowsRead / Math.max(1, totalRows);
  }

  @Override
  public void close() {
    dictionaries.close();
  }
}
