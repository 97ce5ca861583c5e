package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.hash.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What one call or stream has in the slots after the columns: the parameters, then the constants.
public final class Arguments {
  /// A boxed value and its shape, or else a table.
  public record Slot(@Nullable Object value, @Nullable Shape shape, @Nullable Table table) {}

  private final List<Slot> slots;
  private final Map<Integer, Column> columns = new HashMap<>();
  private final AtomicLong rows;
  private final Workspace memory;

  Arguments(List<Slot> slots, AtomicLong rows, Workspace memory) {
    this.slots = slots;
    this.rows = rows;
    this.memory = memory;
  }

  /// The first of that many numbers that no other row has, from which `rand` draws its values.
  public long numberRows(long count) {
    return rows.getAndAdd(count);
  }

  public @Nullable Object value(int index) {
    return slots.get(index).value();
  }

  public @Nullable Table table(int index) {
    return slots.get(index).table();
  }

  /// A value as a column of one row. It is made on first use, since a long array that is only
  /// searched needs none.
  public synchronized Column column(int index) {
    Shape shape = Objects.requireNonNull(slots.get(index).shape(), "a table is no column");
    return columns.computeIfAbsent(
        index, _ -> Boxed.column(shape, Collections.singletonList(value(index)), memory));
  }

  /// The same call, for another plan: the first `parameters` slots, and then that plan's constants.
  public Arguments with(int parameters, List<Slot> constants, Workspace own) {
    return new Arguments(
        Stream.concat(slots.stream().limit(parameters), constants.stream()).toList(), rows, own);
  }

  public Slot slot(int index) {
    return slots.get(index);
  }
}
