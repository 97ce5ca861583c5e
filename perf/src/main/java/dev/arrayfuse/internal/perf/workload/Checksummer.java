package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;

/// Adds up the [Checksum] of each output, batch by batch.
public final class Checksummer {
  private final List<Sum> sums;

  public Checksummer(int outputs) {
    sums = Stream.generate(Sum::new).limit(outputs).toList();
  }

  public void add(VectorSchemaRoot result) {
    for (int output = 0; output < sums.size(); output++) {
      sums.get(output).addAll(result.getVector(output), result.getRowCount());
    }
  }

  public List<Checksum> checksums() {
    return sums.stream().map(sum -> new Checksum(sum.count, sum.integers, sum.doubles)).toList();
  }

  private static final class Sum {
    long count;
    long integers;
    double doubles;

    /// Arrow counts a whole vector each time, and a child is visited for each run of its parent.
    private final IdentityHashMap<FieldVector, Integer> nullCounts = new IdentityHashMap<>();

    void addAll(FieldVector vector, int rows) {
      add(vector, 0, rows);
      nullCounts.clear();
    }

    /// Works on runs of valid values, since what lies under a null does not count.
    private void add(FieldVector vector, int from, int to) {
      if (nullCounts.computeIfAbsent(vector, FieldVector::getNullCount) == 0) {
        addValid(vector, from, to);
        return;
      }
      for (int start = from, end; start < to; start = end + 1) {
        end = start;
        while (end < to && !vector.isNull(end)) {
          end++;
        }
        addValid(vector, start, end);
      }
    }

    private void addValid(FieldVector vector, int from, int to) {
      if (from == to) {
        return;
      }
      switch (vector) {
        case ListVector lists ->
            add(
                lists.getDataVector(),
                lists.getElementStartIndex(from),
                lists.getElementEndIndex(to - 1));
        case FixedSizeListVector lists ->
            add(lists.getDataVector(), from * lists.getListSize(), to * lists.getListSize());
        case StructVector structs ->
            structs.getChildrenFromFields().forEach(field -> add(field, from, to));
        default -> addLeaves(vector, from, to);
      }
    }

    private void addLeaves(FieldVector vector, int from, int to) {
      count += to - from;
      switch (vector) {
        case BitVector bits -> integers += Bits.count(bits.getDataBufferAddress(), from, to - from);
        case Float4Vector _, Float8Vector _ -> addFloats((BaseFixedWidthVector) vector, from, to);
        case BaseFixedWidthVector numbers -> addIntegers(numbers, from, to);
        case BaseVariableWidthVector strings ->
            integers += strings.getStartOffset(to) - strings.getStartOffset(from);
        // Only a column that passes through has another layout.
        default -> {
          for (int i = from; i < to; i++) {
            Object value = vector.getObject(i);
            integers +=
                value instanceof byte[] bytes ? bytes.length : String.valueOf(value).length();
          }
        }
      }
    }

    private void addFloats(BaseFixedWidthVector numbers, int from, int to) {
      long address = numbers.getDataBufferAddress();
      boolean isDouble = numbers.getTypeWidth() == Double.BYTES;
      double sum = doubles;
      for (long i = from; i < to; i++) {
        sum += isDouble ? Native.getDouble(address + 8 * i) : Native.getFloat(address + 4 * i);
      }
      doubles = sum;
    }

    /// Of a value wider than a `long`, only the low word counts.
    private void addIntegers(BaseFixedWidthVector numbers, int from, int to) {
      long address = numbers.getDataBufferAddress();
      int width = numbers.getTypeWidth();
      long sum = 0;
      for (long i = from; i < to && width > 0; i++) {
        long at = address + width * i;
        sum +=
            width >= Long.BYTES
                ? Native.getLong(at)
                : width >= Integer.BYTES
                    ? Native.getInt(at)
                    : width >= Short.BYTES ? Native.getShort(at) : Native.getByte(at);
      }
      integers += sum;
    }
  }
}
