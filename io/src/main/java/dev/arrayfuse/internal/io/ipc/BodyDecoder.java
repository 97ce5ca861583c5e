package dev.arrayfuse.internal.io.ipc;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Pointers;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Sizes;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.codec.Lz4;
import dev.arrayfuse.internal.io.codec.Zstandard;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;

/// Reads or skips the columns of one record batch, in order.
final class BodyDecoder {
  /// In place of the uncompressed length, marks a buffer that is stored as it is.
  static final long NOT_COMPRESSED = -1;

  private final RecordBatch header;
  private final IpcReader.Framed framed;
  private final IpcInput input;
  private final ReadDictionaries dictionaries;
  private final Workspace workspace;
  private int nextNode;
  private int nextBuffer;
  private int nextVariadic;

  BodyDecoder(
      RecordBatch header,
      IpcReader.Framed framed,
      IpcInput input,
      ReadDictionaries dictionaries,
      Workspace workspace) {
    this.header = header;
    this.framed = framed;
    this.input = input;
    this.dictionaries = dictionaries;
    this.workspace = workspace;
  }

  int rows() throws CorruptException {
    return count(header.length());
  }

  private static int count(long value) throws CorruptException {
    require(value >= 0 && value < Integer.MAX_VALUE, "a length is negative or 2^31 or more");
    return (int) value;
  }

  Column readColumn(Shape shape) throws IOException {
    Column column = read(shape);
    require(column.count() == rows(), "a column and its batch differ in length");
    Pointers.check(column);
    return column;
  }

  void skip(Shape shape) throws CorruptException {
    int buffers = startField(shape.layout());
    nextBuffer += buffers;
    for (Shape child : shape.children()) {
      skip(child);
    }
  }

  /// Moves past the field's node, and returns how many buffers it has.
  private int startField(Layout layout) throws CorruptException {
    require(nextNode++ < header.nodesLength(), "a batch has fewer columns than the schema");
    if (layout.isUnion() && framed.message().version() < MetadataVersion.V5) {
      nextBuffer++; // Unions once had a validity buffer.
    }
    long buffers = layout.bufferCount();
    if (layout == Layout.BYTE_VIEWS) {
      require(nextVariadic < header.variadicBufferCountsLength(), "a buffer count is missing");
      buffers += count(header.variadicBufferCounts(nextVariadic++));
    }
    require(nextBuffer + buffers <= header.buffersLength(), "a batch has too few buffers");
    return (int) buffers;
  }

  private Column read(Shape shape) throws IOException {
    int bufferCount = startField(shape.layout());
    FieldNode node = header.nodes(nextNode - 1);
    List<ArrowBuf> buffers = new ArrayList<>();
    for (int i = 0; i < bufferCount; i++) {
      buffers.add(readBuffer(header.buffers(nextBuffer++)));
    }
    List<Column> children = new ArrayList<>();
    for (Shape child : shape.children()) {
      children.add(read(child));
    }
    Column dictionary = shape.isDictionaryEncoded() ? dictionaries.lookup(shape, workspace) : null;
    Column column = new Column(shape, count(node.length()), buffers, children, dictionary);
    if (shape.layout().hasValidity() && node.nullCount() == 0) {
      // The format lets such a bitmap hold anything. A false length must not cost memory.
      Sizes.checkValues(column);
      buffers.set(0, Columns.allValid(column.count(), workspace));
    } else {
      Sizes.check(column);
      require(
          !shape.layout().hasValidity() || column.nullCount() == node.nullCount(),
          "`" + shape.column() + "` has a wrong count of nulls");
    }
    for (int row = 0; shape.layout().isUnion() && row < column.count(); row++) {
      require(column.unionMember(row) >= 0, "a union has an unknown type id");
    }
    return column;
  }

  private ArrowBuf readBuffer(Buffer buffer) throws IOException {
    long size = buffer.length();
    if (size == 0) {
      return workspace.allocate(0);
    }
    long offset = buffer.offset();
    require(
        offset >= 0 && size > 0 && size <= framed.bodyEnd() - framed.bodyStart() - offset,
        "a buffer lies outside its batch");
    long position = framed.bodyStart() + offset;
    if (header.compression() == null) {
      return input.read(position, size, workspace);
    }
    require(size >= Long.BYTES, "a compressed buffer has no length");
    long claimed = input.read(position, Long.BYTES).getLong();
    if (claimed == NOT_COMPRESSED) {
      return input.read(position + Long.BYTES, size - Long.BYTES, workspace);
    }
    if (claimed == 0) {
      return workspace.allocate(0);
    }
    try (Workspace temporary = new Workspace(workspace.allocator())) {
      ArrowBuf compressed = input.read(position + Long.BYTES, size - Long.BYTES, temporary);
      return decompress(compressed.nioBuffer(0, count(size - Long.BYTES)), count(claimed));
    }
  }

  private ArrowBuf decompress(ByteBuffer compressed, int size) throws IOException {
    ArrowBuf buffer;
    switch (header.compression().codec()) {
      case CompressionType.LZ4_FRAME -> {
        Lz4.checkSize(compressed.remaining(), size);
        buffer = workspace.allocate(size);
        Lz4.decompressFrames(compressed, MemorySegment.ofBuffer(buffer.nioBuffer(0, size)));
      }
      case CompressionType.ZSTD -> {
        Zstandard.checkSize(compressed, size);
        buffer = workspace.allocate(size);
        Zstandard.decompress(compressed, buffer.nioBuffer(0, size));
      }
      default -> throw new CorruptException("a batch has an unknown compression");
    }
    return buffer;
  }
}
