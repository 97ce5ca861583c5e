package dev.arrayfuse.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.Scan;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The segments of one column, in order. Workers decode a few pages ahead, into the next row group
/// too.
final class SegmentQueue implements AutoCloseable {
  /// @param mostEntries of one segment
  /// @param pagesAhead how many are started beyond the one in use
  record Budget(int mostEntries, int pagesAhead) {}

  interface Chunks {
    /// The chunk of the next row group, or null after the last.
    @Nullable ChunkPages next() throws IOException;
  }

  private record Started(ChunkPages chunk, Decoding<Segment> segment) {}

  private final Chunks unopened;
  private final Budget budget;
  private final Scan scan;

  /// The first is the one in use.
  private final Deque<ChunkPages> chunks = new ArrayDeque<>();

  private final Deque<Started> started = new ArrayDeque<>();

  /// The first segment of the page in use, whose memory holds that page, and the latest.
  private @Nullable Decoding<Segment> page;

  private @Nullable Decoding<Segment> current;

  /// What stopped the reading ahead. It waits until the pages before it are out.
  private @Nullable IOException failure;

  SegmentQueue(Chunks unopened, Budget budget, Scan scan) {
    this.unopened = unopened;
    this.budget = budget;
    this.scan = scan;
  }

  /// The next segment of the row group, or null at its end.
  @Nullable Segment next() throws IOException {
    Page rest = current == null ? null : current.get().rest();
    if (rest != null) {
      return continuePage(rest);
    }
    closePage();
    readAhead(1);
    if (started.isEmpty() && failure != null && (chunks.isEmpty() || chunks.element().hasNext())) {
      throw failure;
    }
    if (started.isEmpty() || !started.element().chunk.equals(chunks.peek())) {
      return null;
    }
    page = started.remove().segment;
    current = page;
    readAhead(budget.pagesAhead);
    return current.get();
  }

  private Segment continuePage(Page rest) throws IOException {
    Workspace memory = new Workspace(scan.allocator());
    requireNonNull(page).retainIn(memory);
    if (!page.equals(current)) {
      requireNonNull(current).close();
    }
    current = new Decoding<>(memory, Workers.CALLER, into -> rest.next(budget.mostEntries, into));
    return current.get();
  }

  /// Keeps the values of the latest segment alive.
  void retainIn(Workspace workspace) {
    requireNonNull(current).retainIn(workspace);
  }

  /// Starts the first pages, so that all the columns' are decoded at once.
  void prepare() {
    readAhead(budget.pagesAhead);
  }

  private void readAhead(int pages) {
    try {
      while (started.size() < pages && failure == null) {
        ChunkPages last = chunks.peekLast();
        if (last != null && last.hasNext()) {
          started.add(new Started(last, last.next(budget.mostEntries)));
          continue;
        }
        ChunkPages opened = unopened.next();
        if (opened == null) {
          return;
        }
        chunks.add(opened);
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  /// Follows the null from [#next].
  void endChunk() {
    chunks.remove().close();
  }

  private void closePage() {
    Stream.of(current, page).filter(Objects::nonNull).forEach(Decoding::close);
    current = null;
    page = null;
  }

  @Override
  public void close() {
    // The newest first, since a worker may not have begun those.
    while (!started.isEmpty()) {
      started.removeLast().segment.close();
    }
    closePage();
    while (!chunks.isEmpty()) {
      chunks.remove().close();
    }
  }
}
