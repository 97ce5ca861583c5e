package dev.arrayfuse.internal.io.ipc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/// Writes an Arrow file or stream, with one record batch for each batch that it is given.
public final class IpcWriter implements BatchWriter {
  /// A larger batch is split, which keeps each buffer within a `ByteBuffer`'s reach.
  private static final long MAX_BATCH_BYTES = 256 << 20;

  private final Schema schema;
  private final boolean isFile;
  private final OutputStream stream;
  private final MessageWriter messages;
  private final WrittenDictionaries dictionaries;

  public IpcWriter(Schema schema, boolean isFile, Compression compression, OutputStream stream)
      throws IOException {
    this.schema = schema;
    this.isFile = isFile;
    this.stream = stream;
    this.messages = new MessageWriter(new StreamChannel(stream), compression, isFile);
    this.dictionaries = new WrittenDictionaries(messages, isFile);
    if (isFile) {
      messages.out.write(IpcReader.MAGIC.getBytes(US_ASCII));
      messages.out.align();
    }
    MessageSerializer.serialize(messages.out, schema);
  }

  @Override
  public void write(Batch batch) throws IOException {
    long pieces = 1 + byteSize(batch.columns()) / MAX_BATCH_BYTES;
    int step = (int) Math.ceilDiv(batch.rows(), pieces);
    for (int from = 0; from < batch.rows(); ) {
      int to = from + Math.min(step, batch.rows() - from);
      try (Workspace workspace = Workspace.uncharged()) {
        BodyEncoder body = new BodyEncoder(dictionaries, workspace);
        for (Column column : batch.columns()) {
          body.add(column, from, to);
        }
        messages.writeBatch(to - from, body);
      }
      from = to;
    }
    if (!isFile) {
      stream.flush();
    }
  }

  private static long byteSize(List<Column> columns) {
    long size = 0;
    for (Column column : columns) {
      for (ArrowBuf buffer : column.buffers()) {
        size += buffer.capacity();
      }
      size += byteSize(column.children());
    }
    return size;
  }

  @Override
  public void finish() throws IOException {
    WriteChannel out = messages.out;
    out.writeIntLittleEndian(IpcReader.CONTINUATION);
    out.writeIntLittleEndian(0);
    if (isFile) {
      long start = out.getCurrentPosition();
      out.write(new ArrowFooter(schema, messages.dictionaryBlocks, messages.batchBlocks), false);
      out.writeIntLittleEndian(Math.toIntExact(out.getCurrentPosition() - start));
      out.write(IpcReader.MAGIC.getBytes(US_ASCII));
    }
  }

  @Override
  public void abandon() throws IOException {
    stream.write(abandonment());
  }

  /// A message that is cut short, which every reader reports. They all take a stream that just
  /// stops for a whole one.
  public static byte[] abandonment() {
    return ByteBuffer.allocate(2 * Integer.BYTES + ABANDONED.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(IpcReader.CONTINUATION)
        .putInt(IpcReader.ABANDONED_BYTES)
        .put(ABANDONED.getBytes(US_ASCII))
        .array();
  }

  /// Unlike the JDK's adapter, it writes in large pieces and never closes the stream.
  private static final class StreamChannel implements WritableByteChannel {
    private final OutputStream stream;
    private final byte[] chunk = new byte[1 << 17];

    StreamChannel(OutputStream stream) {
      this.stream = stream;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      int total = bytes.remaining();
      while (bytes.hasRemaining()) {
        int count = Math.min(bytes.remaining(), chunk.length);
        bytes.get(chunk, 0, count);
        stream.write(chunk, 0, count);
      }
      return total;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
