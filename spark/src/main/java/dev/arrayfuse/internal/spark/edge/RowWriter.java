package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/// Writes Spark's rows, from Arrow columns and from the fields of [CarriedRows].
public final class RowWriter {
  /// A field of the carried rows, and its position in the rows to write.
  public record Carried(int position, DataType type) {}

  private final int fields;
  private final ValueWriter[] writers;
  private final int[] columnPositions;
  private final int[] carriedPositions;
  private final boolean[] isReference;
  private final int[] nullPositions;
  private final RowBytes out = new RowBytes();
  private final UnsafeRow row;

  /// The columns take the first positions that are not carried. Any after them are null.
  public RowWriter(int fields, List<Shape> columns, List<Carried> carried) {
    this.fields = fields;
    this.writers = columns.stream().map(ValueWriter::of).toArray(ValueWriter[]::new);
    this.carriedPositions = carried.stream().mapToInt(Carried::position).toArray();
    this.isReference = new boolean[carried.size()];
    boolean[] isCarried = new boolean[fields];
    for (int i = 0; i < isReference.length; i++) {
      isReference[i] = !UnsafeRow.isFixedLength(carried.get(i).type());
      isCarried[carriedPositions[i]] = true;
    }
    this.columnPositions = IntStream.range(0, fields).filter(i -> !isCarried[i]).toArray();
    this.nullPositions = IntStream.of(columnPositions).skip(writers.length).toArray();
    this.row = new UnsafeRow(fields);
  }

  /// Turns to another batch.
  public void bind(List<Column> columns) {
    for (int i = 0; i < writers.length; i++) {
      writers[i].bind(columns.get(i));
    }
  }

  /// The result is good until the next call.
  ///
  /// @param carried in native memory; it is not read if no field is carried
  public UnsafeRow write(int index, UnsafeRow carried) {
    out.clear();
    out.claimFields(fields);
    int words = UnsafeLayout.nullBytes(fields);
    if (carriedPositions.length > 0) {
      copy(carried, words);
    }
    for (int i = 0; i < writers.length; i++) {
      int position = columnPositions[i];
      writers[i].writeField(index, out, 0, position, words + Long.BYTES * position);
    }
    for (int position : nullPositions) {
      out.setBit(0, position);
      out.putLong(words + Long.BYTES * position, 0);
    }
    out.show(row);
    return row;
  }

  /// Moves all the values of variable size in one copy, and their references with them.
  private void copy(UnsafeRow carried, int words) {
    int fixed = UnsafeLayout.nullBytes(isReference.length) + Long.BYTES * isReference.length;
    int variable = carried.getSizeInBytes() - fixed;
    int start = out.claim(variable);
    if (variable > 0) {
      out.copy(carried.getBaseOffset() + fixed, start, variable);
    }
    long shift = UnsafeLayout.reference(start - fixed, 0);
    for (int i = 0; i < isReference.length; i++) {
      long word = carried.getLong(i);
      if (carried.isNullAt(i)) {
        out.setBit(0, carriedPositions[i]);
      }
      out.putLong(
          words + Long.BYTES * carriedPositions[i],
          isReference[i] && word != 0 ? word + shift : word);
    }
  }
}
