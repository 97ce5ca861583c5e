package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.columnar.scan.FieldUse;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Split;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Makes the wanted columns from one part: as they are, converted, from its folder's name, or null.
final class Projection {
  private final Part part;
  private final List<Field> wanted;

  /// For each wanted field, its position in the part's schema, or -1.
  private final List<Integer> origins = new ArrayList<>();

  private final List<Boolean> asItIs = new ArrayList<>();
  private final List<Integer> columnsToRead;

  /// @param all the input's columns. One that is not wanted may still be a name's exact match.
  Projection(Part part, Schema own, List<Field> wanted, List<Field> all) {
    this.part = part;
    this.wanted = wanted;
    Set<String> names = wanted.stream().map(Field::getName).collect(Collectors.toSet());
    Stream<Field> others = all.stream().filter(field -> !names.contains(field.getName()));
    int[] positions = Names.match(Stream.concat(wanted.stream(), others).toList(), own.getFields());
    for (Field field : wanted) {
      boolean fromFolder = Partitions.valueOf(part, field.getName()).isPresent();
      int origin = fromFolder ? Names.ABSENT : positions[origins.size()];
      if (origin == Names.AMBIGUOUS) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot tell which column of %s is `%s`: names differ only in case, and none matches"
                + " exactly.",
            part.name(), field.getName());
      }
      boolean identity = origin >= 0 && Conversions.isIdentity(own.getFields().get(origin), field);
      if (origin >= 0 && !identity && !Conversions.isPossible(own.getFields().get(origin), field)) {
        throw Condition.SCHEMA_MISMATCH.error(
            "Column `%s` of %s is %s, which cannot be read as %s.",
            field.getName(),
            part.name(),
            Fields.describe(own.getFields().get(origin)),
            Fields.describe(field));
      }
      origins.add(origin);
      asItIs.add(identity);
    }
    this.columnsToRead = origins.stream().filter(origin -> origin >= 0).sorted().toList();
  }

  List<Integer> columnsToRead() {
    return columnsToRead;
  }

  /// A demand on the wanted columns, as one on the part's own. A column that is converted is read
  /// whole, and its statistics are those of another type.
  Demand translate(Demand demand, BufferAllocator allocator) {
    return new Demand() {
      @Override
      public FieldUse use(int column) {
        int position = origins.indexOf(column);
        return asItIs.get(position) ? demand.use(position) : FieldUse.WHOLE;
      }

      @Override
      public boolean mayKeepAny(RowSummary own) {
        try (Workspace memory = new Workspace(allocator)) {
          return demand.mayKeepAny(
              new RowSummary() {
                @Override
                public @Nullable Column constant(int column) {
                  return Partitions.constant(part, wanted.get(column), memory);
                }

                @Override
                public @Nullable Bounds bounds(int column, List<Integer> members) {
                  return asItIs.get(column) ? own.bounds(origins.get(column), members) : null;
                }
              });
        }
      }
    };
  }

  List<Column> apply(Batch batch, long rowsBefore, Workspace workspace) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      Field field = wanted.get(i);
      int index = Collections.binarySearch(columnsToRead, origins.get(i));
      if (index < 0) {
        columns.add(constant(field, batch.rows(), workspace));
      } else {
        Column column = batch.columns().get(index);
        columns.add(asItIs.get(i) ? column : convert(column, field, rowsBefore, workspace));
      }
    }
    return columns;
  }

  private Column convert(Column column, Field field, long rowsBefore, Workspace workspace) {
    int row = 0;
    try {
      ColumnBuilder builder = new ColumnBuilder(field, workspace);
      Conversions.RowCopier copier = Conversions.copier(column, builder);
      for (; row < column.count(); row++) {
        copier.copy(row);
      }
      return builder.build();
    } catch (MisfitException e) {
      throw misfit(
          rowsBefore == Split.UNCOUNTED ? "some row" : "row " + (rowsBefore + row + 1), field, e);
    }
  }

  private Column constant(Field field, int rows, Workspace workspace) {
    String value = Partitions.valueOf(part, field.getName()).orElse("");
    try {
      ColumnBuilder one = new ColumnBuilder(field, workspace);
      Partitions.add(value, one);
      return new Copier(workspace, Copier.Sharing.MEMORY)
          .select(one.build(), Selection.repeated(0, rows, workspace));
    } catch (MisfitException e) {
      throw misfit(value.isEmpty() ? "which has no value for it" : "folder " + value, field, e);
    }
  }

  private RuntimeException misfit(String where, Field field, MisfitException e) {
    return Condition.SCHEMA_MISMATCH.error(
        "%s, %s, column `%s`: the value does not fit %s: %s.",
        part.name(), where, field.getName(), Fields.describe(field), e.reason());
  }
}
