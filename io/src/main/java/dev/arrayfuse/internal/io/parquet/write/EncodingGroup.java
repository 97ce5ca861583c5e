package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// A row group whose column chunks the workers encode.
final class EncodingGroup implements AutoCloseable {
  private static final int PIECE_BYTES = 1 << 16;

  private final int rows;
  private final Workspace memory;
  private final List<Workers.Task<ChunkEncoder.Encoded>> chunks;

  /// @param memory holds the chunks, and is taken over
  EncodingGroup(
      int rows,
      List<ChunkBuffer.Chunk> chunks,
      Workspace memory,
      Compression compression,
      Workers workers) {
    this.rows = rows;
    this.memory = memory;
    this.chunks =
        chunks.stream()
            .map(chunk -> workers.start(() -> ChunkEncoder.encode(chunk, compression, memory)))
            .toList();
  }

  boolean isDone() {
    return chunks.stream().allMatch(Workers.Task::isDone);
  }

  /// @param start where it begins in the file
  RowGroup writeTo(OutputStream out, long start) throws IOException {
    List<ColumnChunk> columns = new ArrayList<>();
    byte[] piece = new byte[PIECE_BYTES];
    long offset = start;
    long plainBytes = 0;
    for (Workers.Task<ChunkEncoder.Encoded> task : chunks) {
      ChunkEncoder.Encoded chunk = task.join();
      for (ArrowBuf page : chunk.pages()) {
        for (long done = 0; done < page.capacity(); done += PIECE_BYTES) {
          int size = (int) Math.min(PIECE_BYTES, page.capacity() - done);
          page.getBytes(done, piece, 0, size);
          out.write(piece, 0, size);
        }
      }
      ColumnMetaData metadata = chunk.metadata();
      if (metadata.getData_page_offset() > 0) {
        metadata.setDictionary_page_offset(offset);
      }
      columns.add(
          new ColumnChunk(0)
              .setMeta_data(metadata.setData_page_offset(offset + metadata.getData_page_offset())));
      offset += metadata.getTotal_compressed_size();
      plainBytes += metadata.getTotal_uncompressed_size();
    }
    return new RowGroup(columns, plainBytes, rows)
        .setFile_offset(start)
        .setTotal_compressed_size(offset - start);
  }

  @Override
  public void close() {
    chunks.reversed().forEach(Workers.Task::cancel);
    memory.close();
  }
}
