package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/// Strings and binaries. Strings stay indexes for as long as all come from one file's dictionary.
final class TextBuilder extends RangeBuilder {
  private final GrowingBuffer bytes = newBuffer();
  private final GrowingBuffer codes;
  private final Shape shape;
  private final BufferAllocator allocator;
  private final boolean isBinary;
  private @Nullable Entries entries;
  private boolean isCoded;
  private boolean hasValues;

  /// A dictionary as a column, which the engine knows again by its identity.
  private record Entries(FileDictionary source, TextBuilder memory, Column column) {}

  TextBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
    this.shape = shape;
    this.allocator = allocator;
    this.codes = new GrowingBuffer(allocator);
    this.isBinary = ArrowTypes.dataType(shape) == Simple.BINARY;
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    spellOut(position);
    put(
        position,
        isBinary ? UTF8String.fromBytes(source.getBinary(ordinal)) : source.getUTF8String(ordinal));
  }

  private void put(int position, UTF8String text) {
    int start = start(position);
    int end = Math.addExact(start, text.numBytes());
    text.writeToMemory(null, bytes.reserve(end) + start);
    setEnd(position, end);
  }

  @Override
  void appendStored(WritableColumnVector vector, int from, int length) {
    if (!vector.hasDictionary()) {
      appendBytes(vector, from, length);
      return;
    }
    FileDictionary dictionary = isBinary ? null : FileDictionary.of(vector);
    if (dictionary != null && !hasValues) {
      adopt(dictionary);
    }
    if (isCoded && Objects.requireNonNull(entries).source().equals(dictionary)) {
      appendCodes(vector, from, length);
    } else {
      super.appendStored(vector, from, length);
    }
  }

  private void appendBytes(WritableColumnVector vector, int from, int length) {
    spellOut(count());
    appendRuns(
        vector,
        from,
        length,
        vector::getArrayOffset,
        vector::getArrayLength,
        (start, size, end) -> {
          MemorySegment run = MemorySegment.ofBuffer(vector.arrayData().getByteBuffer(start, size));
          MemorySegment.copy(run, 0, Native.ALL, bytes.reserve(end) + end - size, size);
        });
  }

  private void appendCodes(WritableColumnVector vector, int from, int length) {
    int first = claim(length);
    long at = codes.reserve(4L * count()) + 4L * first;
    WritableColumnVector indexes = vector.getDictionaryIds();
    int size = Objects.requireNonNull(entries).column().count();
    for (int i = 0; i < length; i++) {
      if (vector.isNullAt(from + i)) {
        markNull(first + i);
      } else {
        // A damaged file must not make the loops read outside the dictionary.
        Native.putInt(at + 4L * i, Objects.checkIndex(indexes.getDictId(from + i), size));
      }
    }
  }

  private void adopt(FileDictionary dictionary) {
    if (entries == null || !entries.source().equals(dictionary)) {
      dropEntries();
      TextBuilder memory = new TextBuilder(shape, allocator);
      try {
        for (int i = 0; i < dictionary.size(); i++) {
          memory.put(memory.claim(1), UTF8String.fromBytes(dictionary.bytes(i)));
        }
        entries = new Entries(dictionary, memory, memory.column());
      } catch (RuntimeException | Error e) {
        memory.close();
        throw e;
      }
    }
    isCoded = true;
    hasValues = true;
  }

  /// Gives the values so far their bytes, before one comes that is no index.
  private void spellOut(int count) {
    hasValues = true;
    if (isCoded) {
      isCoded = false;
      FileDictionary dictionary = Objects.requireNonNull(entries).source();
      for (int i = 0; i < count; i++) {
        put(
            i,
            isNull(i)
                ? UTF8String.EMPTY_UTF8
                : UTF8String.fromBytes(dictionary.bytes(Native.getInt(codes.address() + 4L * i))));
      }
    }
  }

  @Override
  Column column() {
    Column plain = super.column();
    if (!isCoded) {
      return plain;
    }
    codes.reserve(4L * count());
    return new Column(
        Dictionaries.encoded(shape),
        count(),
        List.of(plain.buffers().getFirst(), codes.block()),
        List.of(),
        Objects.requireNonNull(entries).column());
  }

  @Override
  void clear() {
    super.clear();
    isCoded = false;
    hasValues = false;
  }

  private void dropEntries() {
    if (entries != null) {
      entries.memory().close();
      entries = null;
    }
  }

  @Override
  public void close() {
    super.close();
    codes.close();
    dropEntries();
  }

  @Override
  long ownBytes() {
    return super.ownBytes() + (isCoded ? 0 : start(count()));
  }
}
