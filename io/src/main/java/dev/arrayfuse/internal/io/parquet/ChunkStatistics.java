package dev.arrayfuse.internal.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.Bytes;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/// The least and greatest value of a column chunk, by which readers skip row groups.
final class ChunkStatistics implements PlainEncoder.Visitor {
  /// A longer bound would bloat the footer.
  private static final int MAX_BOUND_BYTES = 256;

  private final Type physical;
  private final Kind kind;
  private final boolean unsigned;
  private byte[] min = {};
  private byte[] max = {};
  private boolean seen;
  private boolean unordered;

  ChunkStatistics(SchemaElement element, Kind kind) {
    this.physical = requireNonNull(element.getType());
    this.kind = kind;
    this.unordered = !Annotations.isOrdered(element);
    this.unsigned =
        element.getLogicalType() != null
            && element.getLogicalType().isSetINTEGER()
            && !element.getLogicalType().getINTEGER().isIsSigned();
  }

  @Override
  public void visit(byte[] bytes, int offset, int size) {
    unordered |= kind == Kind.REAL && Double.isNaN(real(bytes, offset));
    if (!seen || compare(bytes, offset, size, min) < 0) {
      min = Arrays.copyOfRange(bytes, offset, offset + size);
    }
    if (!seen || compare(bytes, offset, size, max) > 0) {
      max = Arrays.copyOfRange(bytes, offset, offset + size);
    }
    seen = true;
  }

  private int compare(byte[] bytes, int offset, int size, byte[] bound) {
    if (kind == Kind.REAL) {
      return Double.compare(real(bytes, offset), real(bound, 0));
    }
    if (physical == Type.INT32 || physical == Type.INT64) {
      long value = size == 4 ? Bytes.intAt(bytes, offset) : Bytes.longAt(bytes, offset);
      long other = size == 4 ? Bytes.intAt(bound, 0) : Bytes.longAt(bound, 0);
      return unsigned ? Long.compareUnsigned(value, other) : Long.compare(value, other);
    }
    if (kind == Kind.DECIMAL && bytes[offset] != bound[0]) {
      return Byte.compare(bytes[offset], bound[0]);
    }
    return Arrays.compareUnsigned(bytes, offset, offset + size, bound, 0, bound.length);
  }

  private double real(byte[] bytes, int offset) {
    return switch (physical) {
      case DOUBLE -> Double.longBitsToDouble(Bytes.longAt(bytes, offset));
      case FLOAT -> Float.intBitsToFloat(Bytes.intAt(bytes, offset));
      default -> Float.float16ToFloat((short) ((bytes[offset] & 0xff) | bytes[offset + 1] << 8));
    };
  }

  Statistics toThrift(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (!seen || unordered || Math.max(min.length, max.length) > MAX_BOUND_BYTES) {
      return statistics;
    }
    // The format wants -0 as a lower bound and +0 as an upper one.
    if (kind == Kind.REAL && real(min, 0) == 0) {
      min[min.length - 1] = (byte) 0x80;
    }
    if (kind == Kind.REAL && real(max, 0) == 0) {
      max[max.length - 1] = 0;
    }
    return statistics.setMin_value(min).setMax_value(max);
  }
}
