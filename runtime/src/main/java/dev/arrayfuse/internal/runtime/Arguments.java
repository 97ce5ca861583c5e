package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.hash.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What one call or stream has in the slots after the columns: the parameters, then the constants.
final class Arguments {
  private final List<@Nullable Object> values;
  private final List<@Nullable Shape> shapes;
  private final List<@Nullable Table> tables;
  private final @Nullable Column[] columns;
  private final Workspace memory;

  /// Each slot has a boxed value and its shape, or else a table.
  Arguments(
      List<@Nullable Object> values,
      List<@Nullable Shape> shapes,
      List<@Nullable Table> tables,
      Workspace memory) {
    this.values = values;
    this.shapes = shapes;
    this.tables = tables;
    this.memory = memory;
    columns = new Column[values.size()];
  }

  List<@Nullable Object> values() {
    return values;
  }

  @Nullable Table table(int index) {
    return tables.get(index);
  }

  /// A value as a column of one row. It is made on first use, since a long array that is only
  /// searched needs none.
  synchronized Column column(int index) {
    Column column = columns[index];
    if (column == null) {
      Shape shape = Objects.requireNonNull(shapes.get(index), "a table is no column");
      column = Boxed.column(shape, values.subList(index, index + 1), memory);
      columns[index] = column;
    }
    return column;
  }
}
