package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/// The columns that only pass through. They stay in Spark's format, so they may have any type.
public final class CarriedRows implements AutoCloseable {
  private final GrowingBuffer rows;
  private final GrowingBuffer ends;
  private final UnsafeRow view;
  private int count;
  private long bytes;

  public CarriedRows(int fields, BufferAllocator allocator) {
    rows = new GrowingBuffer(allocator);
    ends = new GrowingBuffer(allocator);
    view = new UnsafeRow(fields);
  }

  public void append(UnsafeRow row) {
    long end = bytes + row.getSizeInBytes();
    row.writeToMemory(null, rows.reserve(end) + bytes);
    Native.putLong(ends.reserve(8L * count + 8) + 8L * count, end);
    bytes = end;
    count++;
  }

  /// It is good until the next call.
  public UnsafeRow row(int index) {
    long end = ends.address() + 8L * index;
    long start = index == 0 ? 0 : Native.getLong(end - 8);
    view.pointTo(null, rows.address() + start, (int) (Native.getLong(end) - start));
    return view;
  }

  public long bytes() {
    return bytes;
  }

  public void clear() {
    count = 0;
    bytes = 0;
  }

  @Override
  public void close() {
    rows.close();
    ends.close();
  }
}
