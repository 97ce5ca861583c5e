package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// The values of one page, which has none for its nulls.
interface Values {
  /// The next values, which may share the page's memory or be indexes into its dictionary.
  Column read(int count, Workspace workspace) throws IOException;

  static Values of(
      Page.Body page, LeafColumn leaf, @Nullable Column dictionary, Workspace workspace)
      throws IOException {
    MemorySegment data = page.values();
    Shape shape = leaf.shape();
    if (data.byteSize() == 0 || shape.kind() == Kind.NULL) {
      return new PlainValues(data, shape, leaf.type());
    }
    return switch (page.encoding()) {
      case PLAIN -> new PlainValues(data, shape, leaf.type());
      case PLAIN_DICTIONARY, RLE_DICTIONARY ->
          indexes(
              new RunDecoder(data.asSlice(1), Native.getByte(data.address())),
              dictionary != null ? dictionary : Columns.blank(shape, 0, workspace));
      case RLE -> {
        require(shape.layout() == Layout.BITS, "only booleans can be run-length encoded");
        yield booleans(new RunDecoder(data.asSlice(Integer.BYTES), 1), shape);
      }
      default -> {
        Bytes plain =
            PlainRewriter.rewrite(
                page.encoding(), data.toArray(ValueLayout.JAVA_BYTE), page.entries(), leaf.type());
        yield PlainValues.copying(plain.buffer(), shape, leaf.type(), workspace);
      }
    };
  }

  private static Values indexes(RunDecoder runs, Column dictionary) {
    return (count, workspace) -> {
      ArrowBuf indexes = workspace.allocate(4L * count);
      runs.readIndexes(indexes.memoryAddress(), count, dictionary.count());
      return new Column(
          Dictionaries.encoded(dictionary.shape()),
          count,
          List.of(Columns.allValid(count, workspace), indexes),
          List.of(),
          dictionary);
    };
  }

  private static Values booleans(RunDecoder runs, Shape shape) {
    return (count, workspace) -> {
      ArrowBuf bits =
          Bitmaps.toArrow(runs.readLevels(1, count).atLeast(1, 0, count), count, workspace);
      return new Column(shape, count, List.of(Columns.allValid(count, workspace), bits), List.of());
    };
  }
}
