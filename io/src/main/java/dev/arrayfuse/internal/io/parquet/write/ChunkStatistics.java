package dev.arrayfuse.internal.io.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.io.parquet.Annotations;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/// The least and greatest value of a column chunk, by which readers skip row groups.
final class ChunkStatistics {
  /// A longer bound would bloat the footer.
  private static final int MAX_BOUND_BYTES = 256;

  private final Type physical;
  private final Kind kind;
  private final boolean isOrdered;
  private final boolean isUnsigned;
  private long least;
  private int leastSize;
  private long greatest;
  private int greatestSize;
  private long nans;

  ChunkStatistics(SchemaElement element, Kind kind) {
    this.physical = requireNonNull(element.getType());
    this.kind = kind;
    this.isOrdered = Annotations.isOrdered(element);
    this.isUnsigned =
        element.getLogicalType() != null
            && element.getLogicalType().isSetINTEGER()
            && !element.getLogicalType().getINTEGER().isIsSigned();
  }

  /// Adds all of a chunk's values, which must stay where they are.
  void addAll(long values, int width, int count) {
    if (kind != Kind.REAL && physical != Type.INT32 && physical != Type.INT64) {
      for (long i = 0; i < count; i++) {
        add(values + i * width, width);
      }
      return;
    }
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long at = values + (long) i * width;
      long rank = rank(at, width);
      if (rank < low || i == 0) {
        low = rank;
        least = at;
      }
      if (rank > high || i == 0) {
        high = rank;
        greatest = at;
      }
    }
    leastSize = width;
    greatestSize = width;
  }

  /// A `long` in the order of the numbers. It counts the NaNs.
  private long rank(long address, int width) {
    if (kind != Kind.REAL) {
      long value = Column.integer(address, width, 0);
      return isUnsigned ? value ^ Long.MIN_VALUE : value;
    }
    double value = real(address);
    nans += Double.isNaN(value) ? 1 : 0;
    long bits = Double.doubleToRawLongBits(value);
    return bits ^ ((bits >> 63) >>> 1);
  }

  private double real(long address) {
    return switch (physical) {
      case DOUBLE -> Native.getDouble(address);
      case FLOAT -> Native.getFloat(address);
      default -> Float.float16ToFloat(Native.getShort(address));
    };
  }

  /// Adds a value that is ordered by its bytes, and that must stay where it is.
  void add(long address, int size) {
    if (least == 0 || compare(address, size, least, leastSize) < 0) {
      least = address;
      leastSize = size;
    }
    if (greatest == 0 || compare(address, size, greatest, greatestSize) > 0) {
      greatest = address;
      greatestSize = size;
    }
  }

  private int compare(long left, int leftSize, long right, int rightSize) {
    int common = Math.min(leftSize, rightSize);
    int at = 0;
    while (at + Long.BYTES <= common && Native.getLong(left + at) == Native.getLong(right + at)) {
      at += Long.BYTES;
    }
    for (; at < common; at++) {
      byte a = Native.getByte(left + at);
      byte b = Native.getByte(right + at);
      if (a != b) {
        return kind == Kind.DECIMAL && at == 0 ? Byte.compare(a, b) : Byte.compareUnsigned(a, b);
      }
    }
    return Integer.compare(leftSize, rightSize);
  }

  Statistics toThrift(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (kind == Kind.REAL) {
      statistics.setNan_count(nans);
    }
    // Spark and DuckDB put NaN above any bound, and would skip a row group that has one.
    if (least == 0
        || !isOrdered
        || nans > 0
        || Math.max(leastSize, greatestSize) > MAX_BOUND_BYTES) {
      return statistics;
    }
    byte[] min = Bytes.read(least, leastSize);
    byte[] max = Bytes.read(greatest, greatestSize);
    // The format wants -0 as a lower bound and +0 as an upper one.
    if (kind == Kind.REAL && real(least) == 0) {
      min[min.length - 1] = (byte) 0x80;
    }
    if (kind == Kind.REAL && real(greatest) == 0) {
      max[max.length - 1] = 0;
    }
    return statistics.setMin_value(min).setMax_value(max);
  }
}
