package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Split;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a dataset on every core, with its rows in order. The caller's thread cuts the parts into
/// splits, the workers decode a bounded window of them, and the oldest gives the next batch.
final class SplitWindow implements AutoCloseable {
  /// Of a smaller file, opening is much of the work, so a worker does that too.
  private static final long LARGEST_WHOLE_PART = 256 << 10;

  /// Reading ahead leaves most of an allocator's limit to whoever uses the batches.
  private static final long HEADROOM_PER_SPLIT = 8 * BatchReader.BATCH_BYTES;

  /// @param bytesRead of the whole dataset, once it is done
  private record Entry(PendingSplit split, int part, double bytesRead) {}

  private final PartReader.Opener opener;
  private final List<Part> parts;
  private final Workers workers;
  private final Deque<Entry> window = new ArrayDeque<>();
  private int partToCut;
  private @Nullable PartReader cutting;
  private long bytesBefore;
  private double bytesRead;

  /// What ended the cutting. It waits until the rows before it are out.
  private @Nullable FileException failure;

  SplitWindow(PartReader.Opener opener, Workers workers) {
    this.opener = opener;
    this.parts = opener.dataset().parts();
    this.workers = workers;
  }

  /// The next batch, which has rows or stands for skipped ones, or null at the end.
  PendingSplit.@Nullable Decoded next() {
    for (fill(); !window.isEmpty(); fill()) {
      Entry oldest = window.element();
      try {
        PendingSplit.Decoded batch = oldest.split.take();
        bytesRead = Math.max(bytesRead, oldest.bytesRead);
        if (batch != null) {
          return batch;
        }
      } catch (IOException | RuntimeException e) {
        throw Condition.readFailure(parts.get(oldest.part).name(), e);
      }
      window.remove().split.close();
      closeIfDone(oldest.part);
    }
    if (failure != null) {
      throw failure;
    }
    return null;
  }

  /// The part that the last batch came from.
  Part currentPart() {
    return parts.get(window.element().part);
  }

  double bytesRead() {
    return bytesRead;
  }

  private void fill() {
    while (partToCut < parts.size() && failure == null && hasRoom()) {
      Part part = parts.get(partToCut);
      try {
        cut(part);
      } catch (IOException | RuntimeException e) {
        failure = Condition.readFailure(part.name(), e);
      }
    }
  }

  private boolean hasRoom() {
    return window.isEmpty()
        || (window.size() < workers.readAhead()
            && !window.getLast().split.isDecoded()
            && opener.allocator().getHeadroom() / HEADROOM_PER_SPLIT >= window.size());
  }

  private void cut(Part part) throws IOException {
    if (cutting == null && opener.excludes(part)) {
      add(Split.skipping(0, part.knownRows()), (double) Math.max(0, part.size()));
    } else if (part.size() >= 0 && part.size() <= LARGEST_WHOLE_PART) {
      add(opener.whole(part), (double) part.size());
    } else {
      if (cutting == null) {
        cutting = opener.open(part, workers);
      }
      Split split = cutting.nextSplit();
      if (split != null) {
        add(split, cutting.progress() * Math.max(0, part.size()));
        return;
      }
    }
    cutting = null;
    bytesBefore += Math.max(0, part.size());
    closeIfDone(partToCut++);
  }

  private void add(Split split, double bytesOfPart) {
    PendingSplit pending = new PendingSplit(split, opener.allocator(), workers);
    window.add(new Entry(pending, partToCut, bytesBefore + bytesOfPart));
  }

  private void closeIfDone(int part) {
    if (part < partToCut && window.stream().noneMatch(entry -> entry.part == part)) {
      parts.get(part).close();
    }
  }

  /// Frees all that was read ahead. It leaves a pipe open.
  @Override
  public void close() {
    // The newest first, since a worker may not have begun those.
    while (!window.isEmpty()) {
      window.removeLast().split.close();
    }
    if (cutting != null) {
      cutting.close();
    }
  }
}
