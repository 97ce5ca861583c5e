package dev.arrayfuse.internal.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.vector.types.pojo.Schema;

/// Writes JSON Lines. The calling thread spells the first piece of some rows into the stream, while
/// workers spell the next ones into buffers.
public final class JsonWriter implements BatchWriter {
  /// About the size of a piece: small enough to cut a stream's batch into several.
  private static final int PIECE_BYTES = 1 << 17;

  private record Helper(RowEncoder encoder, Bytes text) {}

  private final Workers workers;
  private final Detachable sink;
  private final OutputStream out;
  private final RowEncoder encoder;
  private final List<Helper> helpers = new ArrayList<>();

  /// The rows of a piece. It starts small and doubles, because nothing tells how large a row is.
  private int step = 1;

  public JsonWriter(Schema schema, Compression compression, Workers workers, OutputStream stream)
      throws IOException {
    this.workers = workers;
    this.sink = new Detachable(stream);
    this.out =
        switch (compression) {
          case GZIP -> new GZIPOutputStream(sink, 1 << 16);
          case ZSTD -> Zstandard.compressing(sink);
          default -> sink;
        };
    this.encoder = new RowEncoder(schema, out);
    for (int i = 1; i < workers.count(); i++) {
      Bytes text = new Bytes();
      helpers.add(new Helper(new RowEncoder(schema, text), text));
    }
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (helpers.isEmpty()) {
      encoder.write(batch, 0, batch.rows());
    } else {
      for (int row = 0; row < batch.rows(); ) {
        row = writePieces(batch, row);
      }
    }
    if (out instanceof Detachable) {
      out.flush();
    }
  }

  /// Returns the row after the last piece.
  private int writePieces(Batch batch, int first) throws IOException {
    int size = Math.min(step, Math.ceilDiv(batch.rows() - first, workers.count()));
    int end = first + size;
    List<Workers.Task<Bytes>> pieces = new ArrayList<>();
    try {
      for (int i = 0; i < helpers.size() && end < batch.rows(); i++) {
        Helper helper = helpers.get(i);
        int from = end;
        int to = from + Math.min(size, batch.rows() - from);
        pieces.add(
            workers.start(
                () -> {
                  helper.text.clear();
                  helper.encoder.write(batch, from, to);
                  return helper.text;
                }));
        end = to;
      }
      encoder.write(batch, first, first + size);
      for (Workers.Task<Bytes> piece : pieces) {
        Bytes text = piece.join();
        out.write(text.array(), 0, text.size());
        step = Math.clamp((long) size * PIECE_BYTES / text.size(), 1, 2 * size);
      }
    } finally {
      // The batch is only borrowed.
      pieces.forEach(Workers.Task::cancel);
    }
    return end;
  }

  @Override
  public void finish() throws IOException {
    out.close();
  }

  /// JSON Lines have no end to leave out, so this starts a row that never ends.
  @Override
  public void abandon() throws IOException {
    out.write(("{\"_error\":\"" + ABANDONED + "\"\n").getBytes(UTF_8));
    out.flush();
  }

  /// Frees the compressor without ending its data, so that unfinished output cannot pass as whole.
  @Override
  public void close() {
    sink.target = OutputStream.nullOutputStream();
    try {
      out.close();
    } catch (IOException _) {
      // It has failed before, and that was reported.
    }
  }

  /// Passes bytes on, but not the closing.
  private static final class Detachable extends OutputStream {
    OutputStream target;

    Detachable(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
      target.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int size) throws IOException {
      target.write(bytes, offset, size);
    }

    @Override
    public void flush() throws IOException {
      target.flush();
    }
  }
}
