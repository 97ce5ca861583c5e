package dev.arrayfuse.internal.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.codec.Lz4;
import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowBuffer;
import org.apache.arrow.vector.ipc.message.FBSerializables;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/// Compresses and frames batches, and remembers where they went, for a file's footer.
final class MessageWriter {
  final WriteChannel out;
  final List<ArrowBlock> batchBlocks = new ArrayList<>();
  final List<ArrowBlock> dictionaryBlocks = new ArrayList<>();
  private final Compression compression;
  private final boolean isFile;

  MessageWriter(WritableByteChannel channel, Compression compression, boolean isFile) {
    this.out = new WriteChannel(channel);
    this.compression = compression;
    this.isFile = isFile;
  }

  void writeBatch(int rows, BodyEncoder body) throws IOException {
    List<ByteBuffer> stored = store(body);
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int header = describe(builder, rows, body, stored);
    write(builder, MessageHeader.RecordBatch, header, stored, batchBlocks);
  }

  void writeDictionary(long id, boolean isDelta, int rows, BodyEncoder body) throws IOException {
    List<ByteBuffer> stored = store(body);
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int data = describe(builder, rows, body, stored);
    int header = DictionaryBatch.createDictionaryBatch(builder, id, data, isDelta);
    write(builder, MessageHeader.DictionaryBatch, header, stored, dictionaryBlocks);
  }

  private List<ByteBuffer> store(BodyEncoder body) throws IOException {
    List<ByteBuffer> stored = new ArrayList<>();
    for (ByteBuffer buffer : body.buffers) {
      boolean asItIs = compression == Compression.NONE || !buffer.hasRemaining();
      stored.add(asItIs ? buffer.duplicate() : compress(buffer));
    }
    return stored;
  }

  private ByteBuffer compress(ByteBuffer buffer) throws IOException {
    byte[] plain = new byte[buffer.remaining()];
    buffer.duplicate().get(plain);
    Bytes packed = new Bytes();
    packed.writeLong(plain.length);
    if (compression == Compression.LZ4) {
      Lz4.compressFrame(plain, packed);
    } else {
      Zstandard.compress(plain, plain.length, packed);
    }
    return packed.buffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  private int describe(
      FlatBufferBuilder builder, int rows, BodyEncoder body, List<ByteBuffer> stored) {
    List<ArrowBuffer> places = new ArrayList<>();
    long offset = 0;
    for (ByteBuffer buffer : stored) {
      places.add(new ArrowBuffer(offset, buffer.remaining()));
      offset += padded(buffer);
    }
    RecordBatch.startNodesVector(builder, body.nodes.size());
    int nodes = FBSerializables.writeAllStructsToVector(builder, body.nodes);
    RecordBatch.startBuffersVector(builder, places.size());
    int buffers = FBSerializables.writeAllStructsToVector(builder, places);
    byte codec = compression == Compression.LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
    int compressed =
        compression == Compression.NONE
            ? 0
            : BodyCompression.createBodyCompression(builder, codec, BodyCompressionMethod.BUFFER);
    long[] counts = body.variadicCounts.stream().mapToLong(Long::longValue).toArray();
    int variadic =
        counts.length == 0 ? 0 : RecordBatch.createVariadicBufferCountsVector(builder, counts);
    return RecordBatch.createRecordBatch(builder, rows, nodes, buffers, compressed, variadic);
  }

  private static long padded(ByteBuffer buffer) {
    return Math.ceilDiv(buffer.remaining(), 8L) * 8;
  }

  private void write(
      FlatBufferBuilder builder,
      byte type,
      int header,
      List<ByteBuffer> body,
      List<ArrowBlock> index)
      throws IOException {
    long start = out.getCurrentPosition();
    long bodySize = body.stream().mapToLong(MessageWriter::padded).sum();
    ByteBuffer message =
        MessageSerializer.serializeMessage(builder, type, header, bodySize, IpcOption.DEFAULT);
    int metadataSize = MessageSerializer.writeMessageBuffer(out, message.remaining(), message);
    for (ByteBuffer buffer : body) {
      out.write(buffer);
      out.align();
    }
    if (isFile) {
      index.add(new ArrowBlock(start, metadataSize, bodySize));
    }
  }
}
