package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.io.Bytes;
import java.io.IOException;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/// Dictionary-encodes the pages of a column chunk for as long as that makes them smaller.
final class ChunkDictionary {
  private static final int MAX_BYTES = 1 << 20;

  private final DictionaryValuesWriter writer;
  private final PlainEncoder.Visitor adder;
  private boolean used;
  private boolean givenUp;

  /// @param width the bytes of a plain value, or 0 if that varies
  ChunkDictionary(int width) {
    ByteBufferAllocator heap = HeapByteBufferAllocator.getInstance();
    Encoding data = Encoding.RLE_DICTIONARY;
    // Going by width alone keeps every bit of a float, a NaN's payload too.
    this.writer =
        switch (width) {
          case 0 ->
              new DictionaryValuesWriter.PlainBinaryDictionaryValuesWriter(
                  MAX_BYTES, data, Encoding.PLAIN, heap);
          case 4 ->
              new DictionaryValuesWriter.PlainIntegerDictionaryValuesWriter(
                  MAX_BYTES, data, Encoding.PLAIN, heap);
          case 8 ->
              new DictionaryValuesWriter.PlainLongDictionaryValuesWriter(
                  MAX_BYTES, data, Encoding.PLAIN, heap);
          default ->
              new DictionaryValuesWriter.PlainFixedLenArrayDictionaryValuesWriter(
                  MAX_BYTES, width, data, Encoding.PLAIN, heap);
        };
    this.adder =
        switch (width) {
          case 4 -> (bytes, offset, _) -> writer.writeInteger(Bytes.intAt(bytes, offset));
          case 8 -> (bytes, offset, _) -> writer.writeLong(Bytes.longAt(bytes, offset));
          default ->
              (bytes, offset, size) ->
                  writer.writeBytes(Binary.fromReusedByteArray(bytes, offset, size));
        };
  }

  /// Writes the values' indexes to the page, or returns false if they are better left plain.
  boolean encode(PlainEncoder values, Bytes page) throws IOException {
    if (givenUp || values.count() == 0) {
      return false;
    }
    values.forEach(adder);
    givenUp = writer.shouldFallBack();
    if (!givenUp) {
      BytesInput indexes = writer.getBytes();
      givenUp = !used && !writer.isCompressionSatisfying(values.bytes().size(), indexes.size());
      if (!givenUp) {
        indexes.writeAllTo(page);
        used = true;
      }
    }
    writer.reset();
    return !givenUp;
  }

  /// The dictionary, if any page needs it.
  @Nullable DictionaryPage finish() {
    return used ? writer.toDictPageAndClose() : null;
  }
}
