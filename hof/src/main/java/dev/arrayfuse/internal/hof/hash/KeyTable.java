package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Source;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// [Chains] of boxed keys, with the memory that they need.
public final class KeyTable implements Table {
  private static final long CHUNK_BYTES = 64 << 10;

  /// It also keeps the memory of an automatic arena alive.
  private final LongUnaryOperator allocator;

  private final boolean ofBytes;
  private final int words;
  private final long table;
  private final long firstNull;

  /// What is left of the chunk that holds the bytes of long keys.
  private long free;

  private long freeBytes;

  /// @param allocator gives the address of that many bytes
  KeyTable(DataType type, int count, LongUnaryOperator allocator) {
    this.allocator = allocator;
    ofBytes = !BoxedKeys.isWord(type);
    long size = Chains.words(count, ofBytes);
    if (size > Integer.MAX_VALUE) {
      throw new SqlException(
          "LOOKUP_TOO_LARGE", "A hash table of " + count + " keys would take more than 16 GiB.");
    }
    words = (int) size;
    table = allocator.applyAsLong(8 * size + Integer.BYTES);
    firstNull = table + 8 * size;
    Chains.clear(table, count);
    Native.putInt(firstNull, Reduction.NONE);
  }

  /// The table of an array's elements or a map's keys. The garbage collector frees it.
  ///
  /// @param collection a boxed array or map, or null
  public static KeyTable of(@Nullable Object collection, DataType type) {
    List<?> items = collection instanceof List<?> list ? list : List.of();
    boolean isMap = type instanceof DataType.MapOf;
    DataType key =
        type instanceof DataType.MapOf map ? map.key() : ((DataType.Array) type).element();
    Arena arena = Arena.ofAuto();
    KeyTable keys = new KeyTable(key, items.size(), bytes -> arena.allocate(bytes, 64).address());
    int index = 0;
    for (Object item : items) {
      keys.add(index++, isMap && item instanceof List<?> entry ? entry.getFirst() : item);
    }
    return keys;
  }

  /// Returns the index that the key was first added with, or none for a null.
  int add(int index, @Nullable Object key) {
    Interrupts.check();
    if (key == null) {
      Native.putInt(firstNull, Math.min(index, Native.getInt(firstNull)));
      return Reduction.NONE;
    }
    if (!ofBytes) {
      return Chains.addWord(table, index, BoxedKeys.word(key));
    }
    byte[] bytes = BoxedKeys.bytes(key);
    if (bytes.length > freeBytes) {
      freeBytes = Math.max(bytes.length, Math.min(CHUNK_BYTES, 8L * words));
      free = allocator.applyAsLong(freeBytes);
    }
    Bytes.write(bytes, free);
    int first = Chains.addBytes(table, index, free, bytes.length);
    if (first == index && bytes.length > Chains.LONGEST_INLINE) {
      free += bytes.length;
      freeBytes -= bytes.length;
    }
    return first;
  }

  void renumber(int index, int newIndex) {
    Chains.renumber(table, ofBytes, index, newIndex);
  }

  int find(Object key) {
    return ofBytes ? BoxedKeys.find(table, key) : Chains.findWord(table, BoxedKeys.word(key));
  }

  @Override
  public InputBuffer buffer(Source.Input input) {
    return input.path().getFirst() != FIRST_NULL
        ? new InputBuffer(table, 0, words, 0)
        : new InputBuffer(firstNull, 0, 1, 0);
  }
}
