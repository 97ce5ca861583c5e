package dev.arrayfuse.it.workloads;

import dev.arrayfuse.Projector;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;

/// How many leaf values of an output are not null, and their sum. True counts as 1.
///
/// @param integers wraps at 64 bits
public record Checksum(long count, long integers, double doubles) {
  public static final int BATCH_ROWS = 4096;

  /// One for each output, over the first `rows` rows.
  public static List<Checksum> of(
      Projector projector, Rows data, int rows, BufferAllocator allocator) {
    List<Checksum> totals = new ArrayList<>();
    projector.outputSchema().getFields().forEach(_ -> totals.add(new Checksum(0, 0, 0)));
    for (int first = 0; first < rows; first += BATCH_ROWS) {
      try (VectorSchemaRoot batch =
              data.batch(first, Math.min(BATCH_ROWS, rows - first), allocator);
          VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
        for (int output = 0; output < totals.size(); output++) {
          totals.set(output, totals.get(output).plus(result.getVector(output)));
        }
      }
    }
    return totals;
  }

  private Checksum plus(FieldVector vector) {
    FieldVector leaves = vector instanceof ListVector lists ? lists.getDataVector() : vector;
    long newCount = count;
    long newIntegers = integers;
    double newDoubles = doubles;
    for (int i = 0; i < leaves.getValueCount(); i++) {
      if (!leaves.isNull(i)) {
        newCount++;
        switch (leaves) {
          case BitVector bits -> newIntegers += bits.get(i);
          case Float8Vector numbers -> newDoubles += numbers.get(i);
          default -> newIntegers += ((BaseIntVector) leaves).getValueAsLong(i);
        }
      }
    }
    return new Checksum(newCount, newIntegers, newDoubles);
  }
}
