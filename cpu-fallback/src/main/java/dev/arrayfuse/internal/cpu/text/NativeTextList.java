package dev.arrayfuse.internal.cpu.text;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A view that moves from list to list. A list is an `int` count and then, for each string, its
/// `long` address and its `int` length, which is negative for a null.
public final class NativeTextList implements TextList {
  private static final int ENTRY = Long.BYTES + Integer.BYTES;

  private final NativeText element = new NativeText();
  private long address;

  /// An empty list with room for that many strings.
  public static long allocate(TextArena arena, int capacity) {
    long list = arena.allocate(Integer.BYTES + (long) ENTRY * capacity);
    Native.putInt(list, 0);
    return list;
  }

  public static void add(long list, long text, int length) {
    int count = Native.getInt(list);
    Native.putLong(entry(list, count), text);
    Native.putInt(entry(list, count) + Long.BYTES, length);
    Native.putInt(list, count + 1);
  }

  /// A list of the same strings, with room for that many.
  static long grown(long list, TextArena arena, int capacity) {
    long grown = allocate(arena, capacity);
    Native.copy(list, grown, entry(0, Native.getInt(list)));
    return grown;
  }

  private static long entry(long list, int index) {
    return list + Integer.BYTES + (long) ENTRY * index;
  }

  public NativeTextList moveTo(long list) {
    address = list;
    return this;
  }

  public long address() {
    return address;
  }

  @Override
  public int size() {
    return Native.getInt(address);
  }

  @Override
  public @Nullable TextView get(int index) {
    long entry = entry(address, Objects.checkIndex(index, size()));
    int length = Native.getInt(entry + Long.BYTES);
    return length < 0 ? null : element.moveTo(Native.getLong(entry), length);
  }
}
