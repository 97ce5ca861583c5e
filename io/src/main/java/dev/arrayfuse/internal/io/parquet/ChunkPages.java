package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// The data pages of one column in one row group, of which one is in memory at a time.
final class ChunkPages {
  /// A level that can only be zero has no decoder.
  record Page(
      int entries,
      @Nullable RunDecoder repetitions,
      @Nullable RunDecoder definitions,
      Values values) {}

  private final Node node;
  private final LeafType type;
  private final ColumnMetaData chunk;
  private final Workspace workspace;
  private final FileRange in;
  private @Nullable ColumnBuilder dictionary;
  private long entriesLeft;

  ChunkPages(
      Node node,
      LeafType type,
      ColumnChunk column,
      FileChannel file,
      long dataEnd,
      Workspace workspace)
      throws IOException {
    if (column.isSetCrypto_metadata() || column.isSetFile_path()) {
      throw new IOException("columns that are encrypted or in another file are not supported");
    }

    this.workspace = workspace;
    this.node = node;
    this.type = type;
    this.chunk = requireNonNull(column.getMeta_data());
    this.entriesLeft = chunk.getNum_values();
    long data = chunk.getData_page_offset();
    long first = chunk.getDictionary_page_offset();
    long start = first > 0 && (first < data || data == 0) ? first : data;
    require(start >= 0 && start <= dataEnd, "a column lies outside the file");
    require(chunk.getType() == type.physical(), "a column's type differs from the schema's");
    // Old writers understate a chunk's size, so it is the count of entries that ends it.
    this.in = new FileRange(file, start, dataEnd);
  }

  @Nullable Page next() throws IOException {
    while (entriesLeft > 0) {
      PageHeader header = readHeader();
      byte[] stored = in.readExactly(header.getCompressed_page_size());
      require(
          !header.isSetCrc() || header.getCrc() == crc(stored, stored.length),
          "a page's checksum is wrong");
      int size = header.getUncompressed_page_size();
      Page page = null;
      switch (requireNonNull(header.getType())) {
        case DICTIONARY_PAGE -> readDictionary(header, stored);
        case DATA_PAGE ->
            page = version1(requireNonNull(header.getData_page_header()), decompress(stored, size));
        case DATA_PAGE_V2 ->
            page = version2(requireNonNull(header.getData_page_header_v2()), stored, size);
        case INDEX_PAGE -> {}
      }
      if (page != null && page.entries != 0) {
        entriesLeft -= page.entries;
        return page;
      }
    }
    return null;
  }

  static int crc(byte[] bytes, int size) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, size);
    return (int) crc.getValue();
  }

  private PageHeader readHeader() throws IOException {
    try {
      return Util.readPageHeader(in);
    } catch (IOException | RuntimeException e) {
      throw new CorruptException("a page header cannot be decoded", e);
    }
  }

  private byte[] decompress(byte[] stored, int size) throws IOException {
    return PageCodec.decompress(requireNonNull(chunk.getCodec()), stored, size);
  }

  private void readDictionary(PageHeader header, byte[] stored) throws IOException {

    byte[] page = decompress(stored, header.getUncompressed_page_size());
    int count = requireNonNull(header.getDictionary_page_header()).getNum_values();
    require(count >= 0, "a dictionary's size is negative");
    dictionary = new ColumnBuilder(node.field(), workspace);
    new PlainValues(page, 0, page.length, type).read(count, dictionary);
  }

  private Page version1(DataPageHeader header, byte[] page) throws IOException {
    int maxRepetition = node.levels().repetition();
    int maxDefinition = node.levels().definition();
    int middle =
        skipLevels(page, 0, maxRepetition, requireNonNull(header.getRepetition_level_encoding()));
    int end =
        skipLevels(
            page, middle, maxDefinition, requireNonNull(header.getDefinition_level_encoding()));
    return new Page(
        header.getNum_values(),
        levels(page, Integer.BYTES, middle, maxRepetition),
        levels(page, middle + Integer.BYTES, end, maxDefinition),
        values(requireNonNull(header.getEncoding()), page, end, header.getNum_values()));
  }

  private static int skipLevels(byte[] page, int start, int max, Encoding encoding)
      throws IOException {
    if (max == 0) {
      return start;
    }
    if (encoding != Encoding.RLE) {
      throw new IOException("levels in the encoding " + encoding + " are not supported");
    }
    int room = page.length - start - Integer.BYTES;
    int size = room < 0 ? -1 : Bytes.intAt(page, start);
    require(size >= 0 && size <= room, "a page's levels are longer than the page");
    return start + Integer.BYTES + size;
  }

  private Page version2(DataPageHeaderV2 header, byte[] stored, int size) throws IOException {
    int middle = header.getRepetition_levels_byte_length();
    int end = middle + header.getDefinition_levels_byte_length();
    require(
        middle >= 0 && middle <= end && end <= stored.length,
        "a page's levels are longer than the page");
    byte[] values = Arrays.copyOfRange(stored, end, stored.length);
    if (header.isIs_compressed()) {
      values = decompress(values, size - end);
    }
    return new Page(
        header.getNum_values(),
        levels(stored, 0, middle, node.levels().repetition()),
        levels(stored, middle, end, node.levels().definition()),
        values(requireNonNull(header.getEncoding()), values, 0, header.getNum_values()));
  }

  private static @Nullable RunDecoder levels(byte[] page, int start, int end, int max)
      throws CorruptException {
    return max == 0 ? null : new RunDecoder(page, start, end, RunDecoder.bitWidth(max));
  }

  private Values values(Encoding encoding, byte[] page, int start, int entries) throws IOException {
    require(entries >= 0 && entries <= entriesLeft, "a page has more values than its column");
    return Values.of(encoding, page, start, entries, type, dictionary, workspace);
  }
}
