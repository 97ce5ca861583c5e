package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.column.Split;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.OptionalLong;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/// Reads a Parquet file in batches of a few MiB, whatever the size of its row groups.
public final class ParquetReader implements BatchReader {
  private final ParquetFile file;
  private @Nullable List<Boolean> kept;
  private @Nullable BatchCutter cutter;

  public ParquetReader(FileChannel channel) throws IOException {
    this.file = ParquetFile.open(channel);
  }

  @Override
  public Schema schema() {
    return file.schema();
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(file.rows());
  }

  @Override
  public List<Boolean> keptGroups(Scan scan) {
    if (kept == null) {
      kept = file.groups().stream().map(group -> isKept(group, scan)).toList();
    }
    return kept;
  }

  private boolean isKept(RowGroup group, Scan scan) {
    try (Workspace memory = new Workspace(scan.allocator())) {
      return scan.demand().mayKeepAny(new GroupSummary(file, group, memory));
    }
  }

  @Override
  public @Nullable Split nextSplit(Scan scan) throws IOException {
    if (cutter == null) {
      cutter = new BatchCutter(file, keptGroups(scan), scan);
    }
    return cutter.next();
  }

  @Override
  public double progress() {
    return cutter == null ? 0 : cutter.progress();
  }

  @Override
  public void close() {
    if (cutter != null) {
      cutter.close();
    }
  }
}
