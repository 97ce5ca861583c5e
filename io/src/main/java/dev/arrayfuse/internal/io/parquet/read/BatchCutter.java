package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.column.Split;
import dev.arrayfuse.internal.io.parquet.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Cuts the row groups that a scan keeps into batches, which any thread can then assemble.
final class BatchCutter implements AutoCloseable {
  /// The most rows between two looks at the batch's size.
  private static final int MAX_STEP = 512;

  /// What the segments of all the columns may hold at once, at eight bytes an entry.
  private static final long SEGMENT_ENTRIES = 4 << 20;

  private static final int FEWEST_ENTRIES = 4096;

  /// A larger row group starts a batch of its own, so that its strings keep their dictionary.
  private static final long SMALL_GROUP_ROWS = 4096;

  private final List<RowGroup> groups;
  private final List<Boolean> kept;
  private final Scan scan;
  private final long totalRows;
  private final List<Assembly> fields = new ArrayList<>();
  private final List<RowCutter> columns = new ArrayList<>();
  private int nextGroup;
  private long leftInGroup;
  private long rowsPassed;

  /// @param kept for each row group, whether it is read
  BatchCutter(ParquetFile file, List<Boolean> kept, Scan scan) throws IOException {
    this.groups = file.groups();
    this.kept = kept;
    this.scan = scan;
    this.totalRows = file.rows();
    List<LeafColumn> leaves = new ArrayList<>();
    for (int column : scan.columns()) {
      Node node = file.nodes().get(column);
      fields.add(
          new Assembly(node, Shape.ofStored(node.field()), scan.demand().use(column), leaves));
    }
    List<RowGroup> read =
        IntStream.range(0, groups.size()).filter(kept::get).mapToObj(groups::get).toList();
    double[] entries = new double[leaves.size()];
    for (int i = 0; i < entries.length; i++) {
      for (RowGroup group : read) {
        entries[i] += (double) Math.max(1, leaves.get(i).chunkOf(group).getNum_values());
      }
    }
    double all = Math.max(1, Arrays.stream(entries).sum());
    for (LeafColumn leaf : leaves) {
      Iterator<RowGroup> unopened = read.iterator();
      SegmentQueue.Chunks chunks =
          () -> unopened.hasNext() ? new ChunkPages(leaf, unopened.next(), file, scan) : null;
      columns.add(
          new RowCutter(
              leaf, new SegmentQueue(chunks, budget(entries[columns.size()] / all, scan), scan)));
    }
  }

  /// @param share the column's part of all the entries
  private static SegmentQueue.Budget budget(double share, Scan scan) {
    // Reading ahead leaves most of an allocator's limit to whoever uses the batches.
    long room = scan.allocator().getHeadroom() / 64;
    int ahead = (int) Math.min(scan.workers().readAhead() - 1, room / (SEGMENT_ENTRIES / 4));
    return new SegmentQueue.Budget(
        (int) Math.max(FEWEST_ENTRIES, share * (double) Math.min(room, SEGMENT_ENTRIES)),
        (int) Math.ceil(share * ahead));
  }

  @Nullable Split next() throws IOException {
    long firstRow = rowsPassed;
    while (leftInGroup == 0 && nextGroup < groups.size() && !kept.get(nextGroup)) {
      rowsPassed += groups.get(nextGroup++).getNum_rows();
    }
    if (rowsPassed > firstRow) {
      return Split.skipping(firstRow, rowsPassed - firstRow);
    }
    if (leftInGroup == 0 && nextGroup == groups.size()) {
      return null;
    }
    Workspace memory = new Workspace(scan.allocator());
    try {
      int rows = takeRows(memory);
      rowsPassed += rows;
      return new Cut(firstRow, rows, columns.stream().map(RowCutter::cut).toList(), memory);
    } catch (IOException | RuntimeException | Error e) {
      memory.close();
      throw e;
    }
  }

  private int takeRows(Workspace memory) throws IOException {
    int rows = 0;
    long bytes = 0;
    while (rows < BatchReader.BATCH_ROWS
        && bytes < BatchReader.BATCH_BYTES
        && (leftInGroup > 0 || startGroup(rows == 0))) {
      // Steps start small and double, because nothing tells how large a row is.
      long fitting = rows * (BatchReader.BATCH_BYTES - bytes) / (bytes + 1);
      int step =
          (int)
              Math.min(
                  leftInGroup,
                  Math.clamp(
                      Math.min(fitting, rows),
                      1,
                      Math.min(MAX_STEP, BatchReader.BATCH_ROWS - rows)));
      leftInGroup -= step;
      rows += step;
      for (RowCutter column : columns) {
        bytes += column.take(step, memory);
        if (leftInGroup == 0) {
          column.endGroup();
        }
      }
    }
    return rows;
  }

  private boolean startGroup(boolean startsBatch) throws IOException {
    if (nextGroup == groups.size()
        || !kept.get(nextGroup)
        || (!startsBatch && groups.get(nextGroup).getNum_rows() > SMALL_GROUP_ROWS)) {
      return false;
    }
    leftInGroup = groups.get(nextGroup++).getNum_rows();
    columns.forEach(RowCutter::prepare);
    for (RowCutter column : columns) {
      column.startGroup();
    }
    return true;
  }

  double progress() {
    return (double) rowsPassed / Math.max(1, totalRows);
  }

  @Override
  public void close() {
    columns.forEach(RowCutter::close);
  }

  private final class Cut implements Split {
    private final long firstRow;
    private final int rows;
    private final Workspace segments;
    private @Nullable List<List<Stretch>> stretches;

    Cut(long firstRow, int rows, List<List<Stretch>> stretches, Workspace segments) {
      this.firstRow = firstRow;
      this.rows = rows;
      this.stretches = stretches;
      this.segments = segments;
    }

    @Override
    public long firstRow() {
      return firstRow;
    }

    @Override
    public @Nullable Batch next(Workspace workspace) throws IOException {
      if (stretches == null) {
        return null;
      }
      List<Column> built = new ArrayList<>();
      for (Assembly field : fields) {
        built.add(field.build(stretches, workspace));
      }
      close();
      return new Batch(rows, built);
    }

    @Override
    public void close() {
      stretches = null;
      segments.close();
    }
  }
}
