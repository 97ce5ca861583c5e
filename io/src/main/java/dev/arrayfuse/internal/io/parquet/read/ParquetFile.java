package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.parquet.FooterMetadata;
import dev.arrayfuse.internal.io.parquet.Node;
import dev.arrayfuse.internal.io.parquet.SchemaReader;
import dev.arrayfuse.internal.io.parquet.SparkFooter;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/// A file and what its footer says.
///
/// @param dataEnd where the footer starts
record ParquetFile(
    FileChannel channel, long dataEnd, FileMetaData footer, List<Node> nodes, Schema schema) {
  private static final int TAIL_BYTES = 8;

  static ParquetFile open(FileChannel channel) throws IOException {
    String magic = FooterMetadata.MAGIC;
    long size = channel.size();
    byte[] tail =
        size < magic.length() + TAIL_BYTES
            ? new byte[TAIL_BYTES]
            : read(channel, size - TAIL_BYTES, TAIL_BYTES);
    if (!new String(tail, Integer.BYTES, magic.length(), US_ASCII).equals(magic)) {
      throw new EOFException("the Parquet footer is missing");
    }
    int footerSize = Bytes.intAt(tail, 0);
    long dataEnd = size - TAIL_BYTES - footerSize;
    require(footerSize > 0 && dataEnd >= magic.length(), "the footer's length is wrong");
    FileMetaData footer = decode(read(channel, dataEnd, footerSize));
    FooterMetadata metadata = FooterMetadata.read(footer);
    SparkFooter spark = new SparkFooter(metadata.custom());
    List<Node> nodes =
        spark.apply(
            SchemaReader.read(requireNonNull(footer.getSchema()), metadata.originalFields()));
    require(
        requireNonNull(footer.getRow_groups()).stream().allMatch(group -> group.getNum_rows() >= 0),
        "a row count is negative");
    return new ParquetFile(
        channel,
        dataEnd,
        footer,
        nodes,
        new Schema(nodes.stream().map(Node::field).toList(), spark.lastingEntries()));
  }

  private static byte[] read(FileChannel channel, long start, int size) throws IOException {
    byte[] bytes = new byte[size];
    FileRange.readFully(channel, start, ByteBuffer.wrap(bytes));
    return bytes;
  }

  private static FileMetaData decode(byte[] footer) throws CorruptException {
    try {
      // The limit keeps Thrift from allocating for a list that the footer is too short to hold.
      int limit = (int) Math.min(Integer.MAX_VALUE, 8L * footer.length);
      return Util.readFileMetaData(new ByteArrayInputStream(footer), limit);
    } catch (IOException | RuntimeException e) {
      throw new CorruptException("the Parquet footer cannot be decoded", e);
    }
  }

  /// Those that have rows.
  List<RowGroup> groups() {
    return requireNonNull(footer.getRow_groups()).stream()
        .filter(group -> group.getNum_rows() > 0)
        .toList();
  }

  /// Not the footer's own count, which some writers leave at zero.
  long rows() {
    return groups().stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  /// Without this, the format leaves the meaning of a column's bounds open.
  boolean isOrderedByType(int column) {
    return column < footer.getColumn_ordersSize()
        && requireNonNull(footer.getColumn_orders()).get(column).isSetTYPE_ORDER();
  }
}
