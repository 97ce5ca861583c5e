package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Holds one column's compressed pages until its row group ends.
final class ChunkWriter {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int PAGE_ENTRIES = 1 << 20;

  private final SchemaElement element;
  private final Kind kind;
  private final List<String> path;
  private final Node.Levels levels;
  private final Compression compression;
  private final RunEncoder repetitions;
  private final RunEncoder definitions;
  private final PlainEncoder values;
  private int entries;
  private Chunk chunk;

  /// What starts afresh with each row group.
  private final class Chunk {
    final List<byte[]> pages = new ArrayList<>();
    final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
    final ChunkStatistics statistics = new ChunkStatistics(element, kind);
    @Nullable ChunkDictionary dictionary;
    long entries;
    long nulls;
    long plainBytes;
  }

  ChunkWriter(
      SchemaElement element,
      Field field,
      List<String> path,
      Node.Levels levels,
      Compression compression) {
    this.element = element;
    this.kind = Kind.of(field);
    this.path = path;
    this.levels = levels;
    this.compression = compression;
    this.repetitions = new RunEncoder(levels.repetition());
    this.definitions = new RunEncoder(levels.definition());
    this.values = new PlainEncoder(element, field);
    this.chunk = new Chunk();
  }

  void addAbsent(int repetition, int definition) {
    repetitions.add(repetition, 1);
    definitions.add(definition, 1);
    entries++;
  }

  void addValues(Column column, int from, int to, int firstRepetition) throws IOException {
    repetitions.add(firstRepetition, 1);
    repetitions.add(levels.repetition(), to - from - 1);
    definitions.add(levels.definition(), to - from);
    values.add(column, from, to);
    entries += to - from;
  }

  /// The size of the row group's share so far, before compression.
  long size() {
    return chunk.plainBytes + pageSize();
  }

  private long pageSize() {
    return values.bytes().size() + repetitions.size() + definitions.size();
  }

  /// To be called between rows, where a page may end.
  void endPageIfFull() throws IOException {
    if (pageSize() >= PAGE_BYTES || entries >= PAGE_ENTRIES) {
      endPage();
    }
  }

  private void endPage() throws IOException {
    Bytes page = new Bytes();
    repetitions.moveTo(page);
    definitions.moveTo(page);
    boolean indexed = false;
    if (element.getType() != Type.BOOLEAN) {
      if (levels.repetition() == 0) {
        values.forEach(chunk.statistics);
      }
      if (chunk.dictionary == null) {
        chunk.dictionary = new ChunkDictionary(LeafType.width(element));
      }
      indexed = chunk.dictionary.encode(values, page);
    }
    if (!indexed) {
      page.write(values.bytes().array(), 0, values.bytes().size());
    }
    Encoding encoding = indexed ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, 0, 0)
            .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
    chunk.pages.addAll(store(header, page));
    chunk.encodings.add(encoding);
    chunk.entries += entries;
    chunk.nulls += entries - values.count();
    entries = 0;
    values.clear();
  }

  private List<byte[]> store(PageHeader header, Bytes page) throws IOException {
    Bytes compressed = PageCodec.compress(compression, page);
    header
        .setUncompressed_page_size(page.size())
        .setCompressed_page_size(compressed.size())
        .setCrc(ChunkPages.crc(compressed.array(), compressed.size()));
    Bytes head = new Bytes();
    Util.writePageHeader(header, head);
    chunk.plainBytes += (long) head.size() + page.size();
    return List.of(
        Arrays.copyOf(head.array(), head.size()),
        Arrays.copyOf(compressed.array(), compressed.size()));
  }

  /// Writes the chunk, which starts at `offset` in the file, and starts the next.
  ColumnChunk endChunk(OutputStream out, long offset) throws IOException {
    if (entries > 0) {
      endPage();
    }
    long dictionaryBytes = writeAll(dictionaryPage(), out);
    long storedBytes = dictionaryBytes + writeAll(chunk.pages, out);
    ColumnMetaData metadata =
        new ColumnMetaData(
            element.getType(),
            List.copyOf(chunk.encodings),
            path,
            PageCodec.of(compression),
            chunk.entries,
            chunk.plainBytes,
            storedBytes,
            offset + dictionaryBytes);
    if (dictionaryBytes > 0) {
      metadata.setDictionary_page_offset(offset);
    }
    if (levels.repetition() == 0) {
      metadata.setStatistics(chunk.statistics.toThrift(chunk.nulls));
    }
    chunk = new Chunk();
    return new ColumnChunk(0).setMeta_data(metadata);
  }

  private List<byte[]> dictionaryPage() throws IOException {
    DictionaryPage dictionary = chunk.dictionary == null ? null : chunk.dictionary.finish();
    if (dictionary == null) {
      return List.of();
    }
    Bytes page = new Bytes();
    dictionary.getBytes().writeAllTo(page);
    DictionaryPageHeader header =
        new DictionaryPageHeader(dictionary.getDictionarySize(), Encoding.PLAIN);
    return store(
        new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header), page);
  }

  private static long writeAll(List<byte[]> pieces, OutputStream out) throws IOException {
    long size = 0;
    for (byte[] piece : pieces) {
      out.write(piece);
      size += piece.length;
    }
    return size;
  }
}
