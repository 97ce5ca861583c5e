package dev.arrayfuse.internal.io.ipc;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.SequentialReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.DoubleSupplier;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads an Arrow file by its footer, or an Arrow stream from front to back.
public final class IpcReader extends SequentialReader {
  static final int CONTINUATION = -1;
  static final String MAGIC = "ARROW1";

  /// The length that the last message of an abandoned stream claims, which is more than it has.
  static final int ABANDONED_BYTES = 1024;

  private static final int MAX_METADATA_BYTES = 128 << 20;

  private final IpcInput input;
  private final Schema schema;
  private final List<Shape> shapes;
  private final ReadDictionaries dictionaries;
  private final DoubleSupplier progress;

  /// The positions of the messages that are still to be read: for a stream, only the next.
  private final Queue<Long> pending = new ArrayDeque<>();

  private final boolean isStream;
  private boolean allowsMissingEnd;
  private long position;

  /// A message, and where its body lies.
  record Framed(Message message, long bodyStart, long bodyEnd) {}

  private IpcReader(
      IpcInput input,
      Schema schema,
      boolean isStream,
      @Nullable DoubleSupplier progress,
      BufferAllocator allocator) {
    this.input = input;
    this.schema = schema;
    this.shapes = schema.getFields().stream().map(Shape::ofStored).toList();
    this.isStream = isStream;
    this.dictionaries = new ReadDictionaries(allocator);
    this.progress =
        progress != null ? progress : () -> (double) position / ((IpcInput.Seekable) input).size();
  }

  public static IpcReader ofFile(FileChannel file, BufferAllocator allocator) throws IOException {
    long size = file.size();
    IpcInput input = new IpcInput.Seekable(file, size);
    int tail = Integer.BYTES + MAGIC.length();
    if (size < 8 + tail
        || !input.read(size - MAGIC.length(), MAGIC.length()).equals(US_ASCII.encode(MAGIC))) {
      throw new EOFException("the Arrow file's footer is missing");
    }
    int footerSize = input.read(size - tail, Integer.BYTES).getInt();
    require(
        footerSize > 0 && footerSize <= Math.min(size - tail, MAX_METADATA_BYTES),
        "the footer's length is wrong");
    Footer footer = Footer.getRootAsFooter(input.read(size - tail - footerSize, footerSize));
    IpcReader reader =
        new IpcReader(input, IpcSchemas.decode(footer.schema()), false, null, allocator);
    for (int i = 0; i < footer.dictionariesLength(); i++) {
      reader.pending.add(footer.dictionaries(i).offset());
    }
    for (int i = 0; i < footer.recordBatchesLength(); i++) {
      reader.pending.add(footer.recordBatches(i).offset());
    }
    return reader;
  }

  public static IpcReader ofStream(
      FileChannel file, boolean allowsMissingEnd, BufferAllocator allocator) throws IOException {
    return ofStream(new IpcInput.Seekable(file, file.size()), null, allowsMissingEnd, allocator);
  }

  public static IpcReader ofStream(
      InputStream stream,
      DoubleSupplier progress,
      boolean allowsMissingEnd,
      BufferAllocator allocator)
      throws IOException {
    return ofStream(new IpcInput.Sequential(stream), progress, allowsMissingEnd, allocator);
  }

  private static IpcReader ofStream(
      IpcInput input,
      @Nullable DoubleSupplier progress,
      boolean allowsMissingEnd,
      BufferAllocator allocator)
      throws IOException {
    Framed first = readMessage(input, 0, true);
    if (first == null) {
      throw new CorruptException("the Arrow stream has no schema");
    }
    IpcReader reader =
        new IpcReader(input, IpcSchemas.decode(first.message), true, progress, allocator);
    reader.allowsMissingEnd = allowsMissingEnd;
    reader.pending.add(first.bodyEnd);
    return reader;
  }

  /// Null at the end of a stream. The format lets a writer leave the end unmarked, but so does one
  /// that is killed.
  private static @Nullable Framed readMessage(
      IpcInput input, long position, boolean allowsMissingEnd) throws IOException {
    ByteBuffer prefix = input.readUpTo(position, Integer.BYTES);
    if (!prefix.hasRemaining()) {
      if (!allowsMissingEnd) {
        throw new IOException(
            "the Arrow stream has no end marker, so it may be truncated. If you know it to be whole,"
                + " give --allow-missing-end, or in Java allowMissingEnd(true)");
      }
      return null;
    }
    if (prefix.remaining() < Integer.BYTES) {
      throw IpcInput.truncated();
    }
    long start = position + Integer.BYTES;
    int size = prefix.getInt();
    if (size == CONTINUATION) {
      size = input.read(start, Integer.BYTES).getInt();
      start += Integer.BYTES;
    }
    if (size == 0) {
      // Zeroed bytes look like the end, and streams joined by `cat` have one in the middle.
      require(!input.readUpTo(start, 1).hasRemaining(), "data follows the end of the stream");
      return null;
    }
    require(size > 0 && size <= MAX_METADATA_BYTES, "a message's length is wrong");
    ByteBuffer metadata = input.readUpTo(start, size);
    if (metadata.remaining() < size) {
      boolean abandoned = metadata.equals(US_ASCII.encode(BatchWriter.ABANDONED));
      throw abandoned ? new EOFException(BatchWriter.ABANDONED) : IpcInput.truncated();
    }
    Message message = Message.getRootAsMessage(metadata);
    long bodyStart = start + size;
    require(bodyStart + message.bodyLength() >= bodyStart, "a message's body length is wrong");
    return new Framed(message, bodyStart, bodyStart + message.bodyLength());
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Batch next(List<Integer> columns, Workspace workspace) throws IOException {
    while (!pending.isEmpty()) {
      Framed framed = readMessage(input, pending.remove(), allowsMissingEnd || !isStream);
      if (framed == null) {
        require(isStream, "the footer lists a batch that is not there");
        break;
      }
      Batch batch = null;
      Message message = framed.message;
      switch (message.headerType()) {
        case MessageHeader.RecordBatch -> batch = readBatch(framed, columns, workspace);
        case MessageHeader.DictionaryBatch ->
            dictionaries.read(
                (DictionaryBatch) message.header(new DictionaryBatch()),
                columns.stream().map(shapes::get).toList(),
                framed,
                input);
        default -> throw new CorruptException("a message is neither a batch nor a dictionary");
      }
      input.reach(framed.bodyEnd);
      position = framed.bodyEnd;
      if (isStream) {
        pending.add(position);
      }
      if (batch != null) {
        return batch;
      }
    }
    return null;
  }

  private Batch readBatch(Framed framed, List<Integer> wanted, Workspace workspace)
      throws IOException {
    RecordBatch header = (RecordBatch) framed.message.header(new RecordBatch());
    BodyDecoder body = new BodyDecoder(header, framed, input, dictionaries, workspace);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; columns.size() < wanted.size(); i++) {
      if (i == wanted.get(columns.size())) {
        columns.add(body.readColumn(shapes.get(i)));
      } else {
        body.skip(shapes.get(i));
      }
    }
    return new Batch(body.rows(), columns);
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }

  @Override
  public void close() {
    dictionaries.close();
  }
}
