package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.vectorized.ColumnVector;

/// Values that are ranges of bytes or of elements, one after the other.
abstract class RangeBuilder extends ColumnBuilder {
  private final GrowingBuffer offsets = newBuffer();

  RangeBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
  }

  /// Where the range at that position starts, or the one before it ends.
  final int start(int position) {
    return position == 0 ? 0 : Native.getInt(offsets.address() + 4L * position);
  }

  final void setEnd(int position, int end) {
    Native.putInt(offsets.address() + 4L * position + 4, end);
  }

  @Override
  final void setNull(int position) {
    setEnd(position, start(position));
  }

  @Override
  final void reserve(int count) {
    Native.putInt(offsets.reserve(4L * count + 4), 0);
  }

  @Override
  long ownBytes() {
    return 4L * count();
  }

  /// Copies a run of bytes or elements, after which there are `end` in all.
  interface RunCopier {
    void copy(int start, int length, int end);
  }

  /// Appends the ranges of those rows, and copies those that follow each other in one go.
  final void appendRuns(
      ColumnVector vector,
      int from,
      int length,
      IntUnaryOperator starts,
      IntUnaryOperator lengths,
      RunCopier runs) {
    int position = claim(length);
    int end = start(position);
    int runStart = 0;
    int runLength = 0;
    for (int row = from; row < from + length; row++, position++) {
      if (vector.isNullAt(row)) {
        markNull(position);
      } else {
        int start = starts.applyAsInt(row);
        int size = lengths.applyAsInt(row);
        if (size > 0 && start != runStart + runLength) {
          if (runLength > 0) {
            runs.copy(runStart, runLength, end);
          }
          runStart = start;
          runLength = 0;
        }
        runLength += size;
        end = Math.addExact(end, size);
      }
      setEnd(position, end);
    }
    if (runLength > 0) {
      runs.copy(runStart, runLength, end);
    }
  }
}
