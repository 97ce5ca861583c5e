package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.parquet.PageCodec;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Walks the page headers of one column in one row group, and has workers read and decode the
/// pages.
final class ChunkPages implements AutoCloseable {
  private final LeafColumn leaf;
  private final CompressionCodec codec;
  private final FileChannel file;
  private final FileRange in;
  private final Scan scan;
  private @Nullable Decoding<Column> dictionary;
  private long entriesLeft;

  ChunkPages(LeafColumn leaf, RowGroup group, ParquetFile file, Scan scan) throws IOException {
    ColumnMetaData chunk = leaf.chunkOf(group);
    this.leaf = leaf;
    this.codec = requireNonNull(chunk.getCodec());
    this.file = file.channel();
    this.scan = scan;
    this.entriesLeft = chunk.getNum_values();
    long data = chunk.getData_page_offset();
    long first = chunk.getDictionary_page_offset();
    long start = first > 0 && (first < data || data == 0) ? first : data;
    require(start >= 0 && start <= file.dataEnd(), "a column lies outside the file");
    require(chunk.getType() == leaf.type().physical(), "a column's type differs from the schema's");
    // Old writers understate a chunk's size, so it is the count of entries that ends it.
    this.in = new FileRange(file.channel(), start, file.dataEnd());
  }

  boolean hasNext() {
    return entriesLeft > 0;
  }

  /// Starts on the first entries of the next page.
  Decoding<Segment> next(int mostEntries) throws IOException {
    while (true) {
      PageHeader header = readHeader();
      long start = in.position();
      in.skipPage(header.getCompressed_page_size());
      int entries =
          switch (requireNonNull(header.getType())) {
            case DATA_PAGE -> requireNonNull(header.getData_page_header()).getNum_values();
            case DATA_PAGE_V2 -> requireNonNull(header.getData_page_header_v2()).getNum_values();
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
          };
      require(entries >= 0 && entries <= entriesLeft, "a page has more values than its column");
      entriesLeft -= entries;
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        require(dictionary == null, "a column has two dictionaries");
        dictionary = start(memory -> readDictionary(header, start, memory));
      } else if (entries > 0) {
        Decoding<Column> known = dictionary;
        return start(memory -> readPage(header, start, known, memory).next(mostEntries, memory));
      }
    }
  }

  private <T> Decoding<T> start(Decoding.Work<T> work) {
    return new Decoding<>(new Workspace(scan.allocator()), scan.workers(), work);
  }

  private PageHeader readHeader() throws IOException {
    try {
      return Util.readPageHeader(in);
    } catch (IOException | RuntimeException e) {
      throw new CorruptException("a page header cannot be decoded", e);
    }
  }

  private MemorySegment stored(PageHeader header, long start, Workspace memory) throws IOException {
    MemorySegment stored = PageCodec.allocate(header.getCompressed_page_size(), memory);
    FileRange.readFully(file, start, stored.asByteBuffer());
    require(
        !header.isSetCrc() || header.getCrc() == PageCodec.crc(stored),
        "a page's checksum is wrong");
    return stored;
  }

  private MemorySegment decompressed(PageHeader header, long start, Workspace memory)
      throws IOException {
    try (Workspace brief = new Workspace(scan.allocator())) {
      MemorySegment stored =
          stored(header, start, codec == CompressionCodec.UNCOMPRESSED ? memory : brief);
      return PageCodec.decompress(codec, stored, header.getUncompressed_page_size(), memory);
    }
  }

  private Column readDictionary(PageHeader header, long start, Workspace memory)
      throws IOException {
    int count = requireNonNull(header.getDictionary_page_header()).getNum_values();
    require(count >= 0, "a dictionary's size is negative");
    return new PlainValues(decompressed(header, start, memory), leaf.shape(), leaf.type())
        .read(leaf.shape().kind() == Kind.NULL ? 0 : count, memory);
  }

  private Page readPage(
      PageHeader header, long start, @Nullable Decoding<Column> known, Workspace memory)
      throws IOException {
    Page.Body body =
        header.getType() == PageType.DATA_PAGE
            ? Page.Body.ofVersion1(
                requireNonNull(header.getData_page_header()),
                decompressed(header, start, memory),
                leaf.levels())
            : Page.Body.ofVersion2(
                requireNonNull(header.getData_page_header_v2()),
                stored(header, start, memory),
                header.getUncompressed_page_size(),
                codec,
                memory);
    Column entries = null;
    if (known != null) {
      entries = known.get();
      known.retainIn(memory);
    }
    return new Page(body, leaf.levels(), Values.of(body, leaf, entries, memory));
  }

  /// Follows the closing of its pages.
  @Override
  public void close() {
    if (dictionary != null) {
      dictionary.close();
    }
  }
}
