package dev.arrayfuse.internal.io.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import dev.arrayfuse.internal.io.parquet.PageCodec;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Turns what was collected of one column into compressed pages.
final class ChunkEncoder {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int PAGE_ENTRIES = 1 << 17;

  /// A page ends between two rows, unless one has more entries than this.
  private static final int LONGEST_WHOLE_ROW = 1 << 20;

  /// The pages with their headers, and metadata whose offsets count from the first of them.
  record Encoded(List<ArrowBuf> pages, ColumnMetaData metadata) {}

  private final ChunkBuffer.Chunk chunk;
  private final ChunkValues values;
  private final Compression compression;
  private final Workspace results;
  private final GrowingBuffer page;
  private final GrowingBuffer compressed;
  private final @Nullable ChunkDictionary dictionary;
  private final List<ArrowBuf> pages = new ArrayList<>();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
  private int[] indexes = {};
  private boolean isIndexing;
  private int valuesDone;
  private long plainBytes;

  private ChunkEncoder(
      ChunkBuffer.Chunk chunk, Compression compression, Workspace results, Workspace scratch) {
    this.chunk = chunk;
    this.values = chunk.values();
    this.compression = compression;
    this.results = results;
    this.page = new GrowingBuffer(scratch);
    this.compressed = new GrowingBuffer(scratch);
    this.dictionary = values.dictionary(scratch);
    this.isIndexing = dictionary != null;
  }

  static Encoded encode(ChunkBuffer.Chunk chunk, Compression compression, Workspace results)
      throws IOException {
    try (Workspace scratch = new Workspace(results.allocator())) {
      return new ChunkEncoder(chunk, compression, results, scratch).encode();
    }
  }

  private Encoded encode() throws IOException {
    for (int from = 0; from < chunk.entries(); ) {
      from = addPage(from);
    }
    long dictionaryBytes = 0;
    if (dictionary != null && dictionary.usedEntries() > 0) {
      DictionaryPageHeader header =
          new DictionaryPageHeader(dictionary.usedEntries(), Encoding.PLAIN);
      pages.addFirst(
          store(
              new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header),
              dictionary.usedPlain()));
      dictionaryBytes = pages.getFirst().capacity();
    }
    ChunkBuffer.Leaf leaf = chunk.leaf();
    ColumnMetaData metadata =
        new ColumnMetaData(
            leaf.element().getType(),
            List.copyOf(encodings),
            leaf.path(),
            PageCodec.of(compression),
            chunk.entries(),
            plainBytes,
            pages.stream().mapToLong(ArrowBuf::capacity).sum(),
            dictionaryBytes);
    if (leaf.levels().repetition() == 0) {
      ChunkStatistics statistics = new ChunkStatistics(leaf.element(), leaf.kind());
      values.addTo(statistics);
      metadata.setStatistics(statistics.toThrift(chunk.entries() - (long) values.count()));
    }
    return new Encoded(pages, metadata);
  }

  /// Returns where the page ends.
  private int addPage(int from) throws IOException {
    int to = pageEnd(from, PAGE_ENTRIES);
    int count = valuesBetween(from, to);
    if (isIndexing && count > 0) {
      indexes =
          indexes.length >= count + Long.SIZE ? indexes : new int[count + count / 8 + Long.SIZE];
      isIndexing = requireNonNull(dictionary).indexPage(valuesDone, count, indexes);
    }
    for (int entries = (to - from) / 2;
        !isIndexing
            && entries > 0
            && values.plainBytes(valuesDone, valuesDone + count) > 2 * PAGE_BYTES;
        entries /= 2) {
      to = pageEnd(from, entries);
      count = valuesBetween(from, to);
    }
    page.truncate(0);
    RunEncoder.writeLevels(chunk.repetitions(), from, to, page);
    RunEncoder.writeLevels(chunk.definitions(), from, to, page);
    Encoding encoding = isIndexing && count > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    if (encoding == Encoding.PLAIN) {
      values.writePlain(valuesDone, valuesDone + count, page);
    } else {
      RunEncoder.writeIndexes(indexes, count, requireNonNull(dictionary).entries(), page);
    }
    valuesDone += count;
    encodings.add(encoding);
    DataPageHeader header = new DataPageHeader(to - from, encoding, Encoding.RLE, Encoding.RLE);
    pages.add(
        store(
            new PageHeader(PageType.DATA_PAGE, 0, 0).setData_page_header(header), page.segment()));
    return to;
  }

  private int pageEnd(int from, int entries) {
    int least = from + Math.min(entries, chunk.entries() - from);
    for (int at = least; at - least < LONGEST_WHOLE_ROW; at += Long.SIZE) {
      long starts = at < chunk.entries() ? chunk.repetitions().equalTo(0, at) : 1;
      if (starts != 0) {
        return Math.min(chunk.entries(), at + Long.numberOfTrailingZeros(starts));
      }
    }
    return least;
  }

  private int valuesBetween(int from, int to) {
    return Bitmaps.count(chunk.definitions().atLeast(chunk.definitions().max(), from, to));
  }

  private ArrowBuf store(PageHeader header, MemorySegment plain) throws IOException {
    MemorySegment body = PageCodec.compress(compression, plain, compressed);
    header
        .setUncompressed_page_size((int) plain.byteSize())
        .setCompressed_page_size((int) body.byteSize())
        .setCrc(PageCodec.crc(body));
    Bytes head = new Bytes();
    Util.writePageHeader(header, head);
    plainBytes += head.size() + plain.byteSize();
    ArrowBuf stored = results.allocate(head.size() + body.byteSize());
    stored.setBytes(0, head.array(), 0, head.size());
    Native.copy(body.address(), stored.memoryAddress() + head.size(), body.byteSize());
    return stored;
  }
}
