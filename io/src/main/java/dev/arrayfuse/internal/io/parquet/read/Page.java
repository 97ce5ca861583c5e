package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import dev.arrayfuse.internal.io.parquet.Node;
import dev.arrayfuse.internal.io.parquet.PageCodec;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/// A data page that is being decoded, by one thread at a time.
final class Page {
  private static final String LONG_LEVELS = "a page's levels are longer than the page";

  private final Node.Levels levels;
  private final RunDecoder repetitions;
  private final RunDecoder definitions;
  private final Values values;
  private int entriesLeft;

  /// The parts of a page, once it is decompressed.
  record Body(
      MemorySegment repetitions,
      MemorySegment definitions,
      MemorySegment values,
      Encoding encoding,
      int entries) {
    static Body ofVersion1(DataPageHeader header, MemorySegment page, Node.Levels levels)
        throws IOException {
      MemorySegment repetitions =
          levels(page, levels.repetition(), header.getRepetition_level_encoding());
      MemorySegment rest = after(page, repetitions);
      MemorySegment definitions =
          levels(rest, levels.definition(), header.getDefinition_level_encoding());
      return new Body(
          repetitions,
          definitions,
          after(rest, definitions),
          requireNonNull(header.getEncoding()),
          header.getNum_values());
    }

    private static MemorySegment after(MemorySegment whole, MemorySegment part) {
      return whole.asSlice(part.address() + part.byteSize() - whole.address());
    }

    private static MemorySegment levels(MemorySegment page, int max, @Nullable Encoding encoding)
        throws IOException {
      if (max == 0) {
        return page.asSlice(0, 0);
      }
      if (encoding != Encoding.RLE) {
        throw new IOException("levels in the encoding " + encoding + " are not supported");
      }
      int size = Native.getInt(page.address());
      require(size >= 0 && size <= page.byteSize() - Integer.BYTES, LONG_LEVELS);
      return page.asSlice(Integer.BYTES, size);
    }

    static Body ofVersion2(
        DataPageHeaderV2 header,
        MemorySegment stored,
        int size,
        CompressionCodec codec,
        Workspace workspace)
        throws IOException {
      int middle = header.getRepetition_levels_byte_length();
      int end = middle + header.getDefinition_levels_byte_length();
      require(middle >= 0 && middle <= end && end <= stored.byteSize(), LONG_LEVELS);
      MemorySegment values = stored.asSlice(end);
      return new Body(
          stored.asSlice(0, middle),
          stored.asSlice(middle, end - middle),
          header.isIs_compressed()
              ? PageCodec.decompress(codec, values, size - end, workspace)
              : values,
          requireNonNull(header.getEncoding()),
          header.getNum_values());
    }
  }

  Page(Body body, Node.Levels levels, Values values) throws CorruptException {
    this.levels = levels;
    this.repetitions = new RunDecoder(body.repetitions, LevelBits.bitWidth(levels.repetition()));
    this.definitions = new RunDecoder(body.definitions, LevelBits.bitWidth(levels.definition()));
    this.values = values;
    this.entriesLeft = body.entries;
  }

  /// @param most bounds the memory, since a few bytes may stand for any number of entries
  Segment next(int most, Workspace workspace) throws IOException {
    int entries = Math.min(most, entriesLeft);
    entriesLeft -= entries;
    LevelBits repeated = checked(repetitions.readLevels(levels.repetition(), entries), entries);
    LevelBits defined = checked(definitions.readLevels(levels.definition(), entries), entries);
    long[] rowStarts =
        Bitmaps.without(repeated.atLeast(0, 0, entries), repeated.atLeast(1, 0, entries));
    long[] present = defined.atLeast(levels.definition(), 0, entries);
    return new Segment(
        entries,
        repeated,
        defined,
        rowStarts,
        present,
        values.read(Bitmaps.count(present), workspace),
        entriesLeft > 0 ? this : null);
  }

  private static LevelBits checked(LevelBits levels, int entries) throws CorruptException {
    int over = levels.max() + 1;
    require(
        Integer.bitCount(over) == 1 || Bitmaps.count(levels.atLeast(over, 0, entries)) == 0,
        "a level is too high");
    return levels;
  }
}
