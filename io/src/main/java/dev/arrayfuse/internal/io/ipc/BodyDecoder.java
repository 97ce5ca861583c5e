package dev.arrayfuse.internal.io.ipc;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.codec.Lz4;
import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.internal.io.column.BufferScope;
import dev.arrayfuse.internal.io.column.Column;
import dev.arrayfuse.internal.io.column.Layout;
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
import org.apache.arrow.vector.types.pojo.Field;

/// Reads or skips the columns of one record batch, in order.
final class BodyDecoder {
  /// In place of the uncompressed length, marks a buffer that is stored as it is.
  static final long NOT_COMPRESSED = -1;

  private final RecordBatch header;
  private final IpcReader.Framed framed;
  private final IpcInput input;
  private final ReadDictionaries dictionaries;
  private final BufferScope scope;
  private int nextNode;
  private int nextBuffer;
  private int nextVariadic;

  BodyDecoder(
      RecordBatch header,
      IpcReader.Framed framed,
      IpcInput input,
      ReadDictionaries dictionaries,
      BufferScope scope) {
    this.header = header;
    this.framed = framed;
    this.input = input;
    this.dictionaries = dictionaries;
    this.scope = scope;
  }

  int rows() throws CorruptException {
    return count(header.length());
  }

  private static int count(long value) throws CorruptException {
    require(value >= 0 && value < Integer.MAX_VALUE, "a length is negative or 2^31 or more");
    return (int) value;
  }

  Column readColumn(Field field) throws IOException {
    Column column = read(field);
    require(column.length() == rows(), "a column and its batch differ in length");
    return column;
  }

  void skip(Field field) throws CorruptException {
    Layout layout = Layout.of(field);
    int buffers = startField(layout);
    nextBuffer += buffers;
    if (layout != Layout.DICTIONARY) {
      for (Field child : field.getChildren()) {
        skip(child);
      }
    }
  }

  /// Moves past the field's node, and returns how many buffers it has.
  private int startField(Layout layout) throws CorruptException {
    require(nextNode++ < header.nodesLength(), "a batch has fewer columns than the schema");
    if (layout.isUnion() && framed.message().version() < MetadataVersion.V5) {
      nextBuffer++; // Unions once had a validity buffer.
    }
    long buffers = layout.bufferCount();
    if (layout == Layout.BYTES_VIEW) {
      require(nextVariadic < header.variadicBufferCountsLength(), "a buffer count is missing");
      buffers += count(header.variadicBufferCounts(nextVariadic++));
    }
    require(nextBuffer + buffers <= header.buffersLength(), "a batch has too few buffers");
    return (int) buffers;
  }

  private Column read(Field field) throws IOException {
    Layout layout = Layout.of(field);
    int bufferCount = startField(layout);
    FieldNode node = header.nodes(nextNode - 1);
    List<ArrowBuf> buffers = new ArrayList<>();
    for (int i = 0; i < bufferCount; i++) {
      buffers.add(readBuffer(header.buffers(nextBuffer++)));
    }
    List<Column> children = new ArrayList<>();
    if (layout == Layout.DICTIONARY) {
      children.add(dictionaries.lookup(field, scope));
    } else {
      for (Field child : field.getChildren()) {
        children.add(read(child));
      }
    }
    int nullCount = layout.hasValidity() ? count(node.nullCount()) : 0;
    if (layout.hasValidity() && nullCount == 0) {
      buffers.set(0, scope.allocate(0)); // The format lets such a bitmap hold anything.
    }
    Column column = new Column(field, count(node.length()), nullCount, buffers, children);
    ColumnCheck.check(column);
    return column;
  }

  private ArrowBuf readBuffer(Buffer buffer) throws IOException {
    long size = buffer.length();
    if (size == 0) {
      return scope.allocate(0);
    }
    long offset = buffer.offset();
    require(
        offset >= 0 && size > 0 && size <= framed.bodyEnd() - framed.bodyStart() - offset,
        "a buffer lies outside its batch");
    long position = framed.bodyStart() + offset;
    if (header.compression() == null) {
      return input.read(position, size, scope);
    }
    require(size >= Long.BYTES, "a compressed buffer has no length");
    long claimed = input.read(position, Long.BYTES).getLong();
    if (claimed == NOT_COMPRESSED) {
      return input.read(position + Long.BYTES, size - Long.BYTES, scope);
    }
    if (claimed == 0) {
      return scope.allocate(0);
    }
    try (BufferScope temporary = new BufferScope(scope.allocator())) {
      ArrowBuf compressed = input.read(position + Long.BYTES, size - Long.BYTES, temporary);
      return decompress(compressed.nioBuffer(0, count(size - Long.BYTES)), count(claimed));
    }
  }

  private ArrowBuf decompress(ByteBuffer compressed, int size) throws IOException {
    ArrowBuf buffer;
    switch (header.compression().codec()) {
      case CompressionType.LZ4_FRAME -> {
        Lz4.checkSize(compressed.remaining(), size);
        buffer = scope.allocate(size);
        Lz4.decompressFrames(compressed, MemorySegment.ofBuffer(buffer.nioBuffer(0, size)));
      }
      case CompressionType.ZSTD -> {
        Zstandard.checkSize(compressed, size);
        buffer = scope.allocate(size);
        Zstandard.decompress(compressed, buffer.nioBuffer(0, size));
      }
      default -> throw new CorruptException("a batch has an unknown compression");
    }
    return buffer;
  }
}
