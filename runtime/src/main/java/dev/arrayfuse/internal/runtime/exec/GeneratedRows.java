package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Extent;
import dev.arrayfuse.internal.columnar.Repeats;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.hof.backend.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// The rows that a projection's generators make of its outputs, a batch at a time.
public final class GeneratedRows {
  /// A stream's batch has about so many values at most, at every level together.
  private static final long BATCH_WEIGHT = 1 << 20;

  private final Generation generation;
  private final ResultRows outputs;
  private final GeneratorArrays[] arrays;

  /// Of the outputs that are repeated and hold lists or strings.
  private final List<Extent> extents = new ArrayList<>();

  /// The next row to give: an input row, and an index into each of its arrays.
  private int row;

  private final int[] indexes;

  private long rowsLeft;
  private boolean hasBegun;

  /// Starts on a range's outputs, which must live as long as `memory`.
  public GeneratedRows(Generation generation, ResultRows outputs, Workspace memory) {
    this.generation = generation;
    this.outputs = outputs;
    arrays = new GeneratorArrays[generation.generators().size()];
    indexes = new int[arrays.length];
    Arrays.setAll(
        arrays,
        i ->
            new GeneratorArrays(
                outputs.columns().get(i),
                outputs.rows(),
                generation.generators().get(i).isOuter(),
                generation.columns().stream()
                    .anyMatch(
                        column ->
                            column.output() == i && column.part() == Generation.Part.POSITION),
                memory));
    for (Column column : outputs.columns().subList(arrays.length, outputs.columns().size())) {
      Stream.ofNullable(Extent.of(column, memory)).forEach(extents::add);
    }
    rowsLeft =
        arrays.length == 1 && !generation.generators().getFirst().isOuter()
            ? arrays[0].total()
            : countRows();
  }

  /// Exact for as many rows as could ever be read.
  private long countRows() {
    double total = 0;
    for (int i = 0; i < outputs.rows(); i++) {
      double product = 1;
      for (GeneratorArrays array : arrays) {
        product *= array.rows(i);
      }
      total += product;
    }
    return (long) total;
  }

  /// There is always one batch, which may be empty.
  public boolean hasNext() {
    return !hasBegun || rowsLeft > 0;
  }

  /// The first batch brings the rejected rows, and the last the failure.
  public ResultRows next(Workspace memory) {
    return batch(
        (int)
            Math.min(
                rowsLeft, Math.max(1, BATCH_WEIGHT / Math.max(4, generation.columns().size()))),
        BATCH_WEIGHT,
        memory);
  }

  /// All the rows as one batch, unless they are out of all proportion to the input.
  public ResultRows all(Workspace memory) {
    long most =
        Math.clamp(
            Arrays.stream(arrays).mapToLong(GeneratorArrays::total).sum() + outputs.rows(),
            Limits.ARRAY_LENGTH,
            Integer.MAX_VALUE);
    if (rowsLeft > most) {
      throw new SqlException(
          "BATCH_TOO_LARGE",
          "The generators make %d rows of this batch, and one result holds %d. Use stream, which cuts them into batches."
              .formatted(rowsLeft, most));
    }
    return batch((int) rowsLeft, Long.MAX_VALUE, memory);
  }

  private ResultRows batch(int mostRows, long mostWeight, Workspace memory) {
    Interrupts.check();
    Repeats repeated = new Repeats(arrays.length == 1 ? outputs.rows() : mostRows, memory);
    GeneratorArrays.Batch[] elements = new GeneratorArrays.Batch[arrays.length];
    Arrays.setAll(elements, i -> arrays[i].new Batch(mostRows, memory));
    int last = arrays.length - 1;
    int size = 0;
    if (last == 0 && extents.isEmpty() && indexes[0] == 0) {
      row = elements[0].addWholeRows(row, outputs.rows(), mostRows, repeated);
      size = elements[0].size();
    }
    for (long room = mostWeight; size < mostRows && room > 0; ) {
      skipBarrenRows();
      long weight = repeatedWeight();
      int count = Math.min(arrays[last].rows(row) - indexes[last], mostRows - size);
      boolean fits = weight * count <= room;
      count = fits ? count : (int) Math.max(1, room / weight);
      repeated.add(row, count);
      for (int i = 0; i < arrays.length; i++) {
        elements[i].add(row, indexes[i], count, i == last ? 1 : 0);
      }
      // One generator's elements stay where they are.
      room -= weight * count + (last == 0 ? 0 : arrays[last].weight(row, indexes[last], count));
      room = fits ? room : 0;
      size += count;
      advance(count);
    }
    rowsLeft -= size;
    ResultRows rejected = hasBegun ? null : outputs.rejected();
    hasBegun = true;
    return new ResultRows(
        columns(repeated, elements), size, rejected, rowsLeft == 0 ? outputs.failure() : null);
  }

  private void skipBarrenRows() {
    for (int i = 0; i < arrays.length; ) {
      boolean isBarren = arrays[i].rows(row) == 0;
      row += isBarren ? 1 : 0;
      i = isBarren ? 0 : i + 1;
    }
  }

  /// What each row of the last generator repeats.
  private long repeatedWeight() {
    long weight = 0;
    for (int i = 0; i < extents.size(); i++) {
      weight += extents.get(i).weightBefore(row + 1) - extents.get(i).weightBefore(row);
    }
    for (int i = 0; i < arrays.length - 1; i++) {
      weight += arrays[i].weight(row, indexes[i], 1);
    }
    return weight;
  }

  private void advance(int count) {
    int step = count;
    for (int i = arrays.length - 1; i >= 0; i--, step = 1) {
      indexes[i] += step;
      if (indexes[i] < arrays[i].rows(row)) {
        return;
      }
      indexes[i] = 0;
    }
    row++;
  }

  private List<Column> columns(Repeats repeated, GeneratorArrays.Batch[] elements) {
    return generation.columns().stream()
        .map(
            column ->
                switch (column.part()) {
                  case WHOLE -> repeated.of(outputs.columns().get(column.output()));
                  case POSITION -> elements[column.output()].positions();
                  case ELEMENT -> elements[column.output()].elements();
                  case FIELD -> elements[column.output()].field(column.ordinal());
                })
        .toList();
  }
}
