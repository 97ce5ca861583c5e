package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.column.Split;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Cuts one part into splits whose batches have the dataset's columns.
final class PartReader {
  private final BatchReader reader;
  private final Projection projection;
  private final Scan scan;

  /// Opens parts, on any thread.
  record Opener(
      Dataset dataset, List<Field> fields, Demand demand, Skips skips, BufferAllocator allocator) {
    Opener(Dataset dataset, List<Field> fields, Demand demand, BufferAllocator allocator) {
      this(dataset, fields, demand, new Skips(dataset.parts().size()), allocator);
    }

    /// Whether the names of its folders tell that no row of it is wanted. That is counted.
    boolean excludes(Part part) {
      try (Workspace memory = new Workspace(allocator)) {
        boolean isExcluded =
            !part.partition().isEmpty()
                && !demand.mayKeepAny(
                    new RowSummary() {
                      @Override
                      public @Nullable Column constant(int column) {
                        return Partitions.constant(part, fields.get(column), memory);
                      }

                      @Override
                      public @Nullable Bounds bounds(int column, List<Integer> members) {
                        return null;
                      }
                    });
        if (isExcluded) {
          dataset.checkMaySkip(part);
          skips.addFile();
        }
        return isExcluded;
      }
    }

    PartReader open(Part part, Workers workers) throws IOException {
      BatchReader reader = dataset.openReader(part);
      Projection projection =
          new Projection(part, reader.schema(), fields, dataset.schema().getFields());
      Scan scan =
          new Scan(
              projection.columnsToRead(),
              projection.translate(demand, allocator),
              allocator,
              workers);
      skips.addGroups(reader.keptGroups(scan));
      return new PartReader(reader, projection, scan);
    }

    /// The part as one split, so that a worker opens it too.
    Split whole(Part part) {
      return new Whole(this, part);
    }
  }

  private PartReader(BatchReader reader, Projection projection, Scan scan) {
    this.reader = reader;
    this.projection = projection;
    this.scan = scan;
  }

  @Nullable Split nextSplit() throws IOException {
    Split split = reader.nextSplit(scan);
    return split == null ? null : new Projected(split);
  }

  void close() {
    reader.close();
  }

  double progress() {
    return reader.progress();
  }

  private final class Projected implements Split {
    private final Split own;
    private long rowsRead;

    Projected(Split own) {
      this.own = own;
    }

    @Override
    public long firstRow() {
      return own.firstRow();
    }

    @Override
    public @Nullable Batch next(Workspace workspace) throws IOException {
      Batch batch = own.next(workspace);
      if (batch == null) {
        return null;
      }
      long rowsBefore = firstRow() == UNCOUNTED ? UNCOUNTED : firstRow() + rowsRead;
      rowsRead += batch.rows();
      return batch.rows() == 0
          ? batch
          : new Batch(batch.rows(), projection.apply(batch, rowsBefore, workspace), 0, batch.bad());
    }

    @Override
    public boolean isDecoded() {
      return own.isDecoded();
    }

    @Override
    public void close() {
      own.close();
    }
  }

  private static final class Whole implements Split {
    private final Opener opener;
    private final Part part;
    private @Nullable PartReader reader;
    private @Nullable Split split;

    Whole(Opener opener, Part part) {
      this.opener = opener;
      this.part = part;
    }

    @Override
    public long firstRow() {
      return 0;
    }

    @Override
    public @Nullable Batch next(Workspace workspace) throws IOException {
      if (reader == null) {
        reader = opener.open(part, Workers.CALLER);
        split = reader.nextSplit();
      }
      while (split != null) {
        Batch batch = split.next(workspace);
        if (batch != null) {
          return batch;
        }
        closeSplit();
        split = reader.nextSplit();
      }
      return null;
    }

    private void closeSplit() {
      if (split != null) {
        split.close();
        split = null;
      }
    }

    @Override
    public void close() {
      closeSplit();
      part.close();
    }
  }
}
