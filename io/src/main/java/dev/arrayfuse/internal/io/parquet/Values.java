package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The values of one data page, which has none for its nulls.
interface Values {
  /// Adds the next `count` values to the builder.
  void read(int count, ColumnBuilder to) throws IOException;

  /// The values that start at `start`.
  ///
  /// @param entries the page's count of values and nulls
  static Values of(
      Encoding encoding,
      byte[] page,
      int start,
      int entries,
      LeafType type,
      @Nullable ColumnBuilder dictionary,
      Workspace workspace)
      throws IOException {
    if (start == page.length) {
      return new PlainValues(page, start, start, type);
    }
    return switch (encoding) {
      case PLAIN -> new PlainValues(page, start, page.length, type);
      case PLAIN_DICTIONARY, RLE_DICTIONARY ->
          new Indexed(new RunDecoder(page, start + 1, page.length, page[start]), dictionary);
      case RLE -> {
        require(type.physical() == Type.BOOLEAN, "only booleans can be run-length encoded");
        RunDecoder runs = new RunDecoder(page, start + Integer.BYTES, page.length, 1);
        ColumnBuilder both = new ColumnBuilder(PlainValues.BOOLEAN, workspace);
        both.addBits(0);
        both.addBits(1);
        yield new Indexed(runs, both);
      }
      default -> {
        Bytes plain = PlainRewriter.rewrite(encoding, page, start, entries, type);
        yield new PlainValues(plain.array(), 0, plain.size(), type);
      }
    };
  }

  /// Indexes into a dictionary that already has the Arrow type.
  final class Indexed implements Values {
    private final RunDecoder decoder;
    private final @Nullable ColumnBuilder dictionary;
    private final int[] indexes = new int[1024];

    private Indexed(RunDecoder decoder, @Nullable ColumnBuilder dictionary) {
      this.decoder = decoder;
      this.dictionary = dictionary;
    }

    @Override
    public void read(int count, ColumnBuilder to) throws IOException {
      int size = dictionary == null ? 0 : dictionary.length();
      for (int done = 0; done < count; done += indexes.length) {
        int step = Math.min(indexes.length, count - done);
        decoder.read(indexes, step);
        int outside = 0;
        for (int i = 0; i < step; i++) {
          outside |= indexes[i] | (size - 1 - indexes[i]);
        }
        require(outside >= 0, "an index is outside its dictionary");
        to.addRows(Objects.requireNonNull(dictionary), indexes, step);
      }
    }
  }
}
