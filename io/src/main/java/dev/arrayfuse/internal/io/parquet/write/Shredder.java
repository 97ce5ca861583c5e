package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.parquet.Annotations;
import dev.arrayfuse.internal.io.parquet.LeafElements;
import dev.arrayfuse.internal.io.parquet.Node.Levels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// Takes one field's rows apart into the levels and values of the Parquet columns under it.
final class Shredder {
  /// The file's schema and columns, in order, which each new shredder adds to.
  record Plan(
      List<SchemaElement> elements,
      List<ChunkBuffer> chunks,
      Set<String> withNullFixedLists,
      Set<Integer> fieldIds,
      Workspace memory) {}

  private final String name;
  private final String columnName;
  private final Plan plan;
  private final Kind kind;
  private final boolean isFixedList;
  private final boolean optional;
  private final Levels levels;
  private final List<Shredder> children = new ArrayList<>();
  private final @Nullable ChunkBuffer chunk;

  /// The direct column that was last written from, and whether it has a null anywhere.
  private @Nullable Column seen;

  private boolean hasNulls;

  /// @param field has no dictionary or run-end encoding
  /// @param path the names from the root down to this field
  Shredder(Field field, List<String> path, Levels parent, Plan plan) {
    this.name = String.join(".", path);
    this.columnName = path.getFirst();
    this.plan = plan;
    this.kind = Kind.of(field);
    this.isFixedList = Layout.of(field) == Layout.FIXED_LIST;
    this.optional = field.isNullable() || kind == Kind.NULL;
    this.levels = optional ? parent.optional() : parent;
    SchemaElement element =
        new SchemaElement(path.getLast())
            .setRepetition_type(
                optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
    plan.elements.add(element);
    List<Field> parts = Conversions.parts(field);
    if (kind == Kind.STRUCT) {
      element.setNum_children(parts.size());
      parts.forEach(
          part -> children.add(new Shredder(part, with(path, part.getName()), levels, plan)));
    } else if (kind == Kind.LIST) {
      element
          .setConverted_type(ConvertedType.LIST)
          .setLogicalType(LogicalType.LIST(new ListType()));
      addRepeated(element, with(path, "list"), parts, List.of("element"), plan);
    } else if (kind == Kind.MAP) {
      element.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalType.MAP(new MapType()));
      addRepeated(element, with(path, "key_value"), parts, List.of("key", "value"), plan);
    }
    Annotations.write(
        field, kind.isNested() ? element : LeafElements.typed(element, field), plan.fieldIds);
    this.chunk =
        kind.isNested()
            ? null
            : new ChunkBuffer(
                new ChunkBuffer.Leaf(element, kind, path, levels), field, plan.memory);
    if (chunk != null) {
      plan.chunks.add(chunk);
    }
  }

  private void addRepeated(
      SchemaElement outer, List<String> path, List<Field> parts, List<String> names, Plan plan) {
    outer.setNum_children(1);
    plan.elements.add(
        new SchemaElement(path.getLast())
            .setRepetition_type(FieldRepetitionType.REPEATED)
            .setNum_children(parts.size()));
    for (int i = 0; i < parts.size(); i++) {
      children.add(new Shredder(parts.get(i), with(path, names.get(i)), levels.repeated(), plan));
    }
  }

  private static List<String> with(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }

  /// Writes rows that follow one another in the innermost list around them, or in the file.
  ///
  /// @param firstRepetition the repetition level of the first of them
  @SuppressWarnings("ReferenceEquality") // Within a batch, a column is one object.
  void write(Column column, int from, int to, int firstRepetition) throws IOException {
    if (column != seen) {
      if (kind == Kind.NULL || pointsElsewhere(column)) {
        writeRuns(column, from, to, firstRepetition);
        return;
      }
      seen = column;
      hasNulls = column.nullCount() > 0;
    }
    if (chunk != null && (optional || !hasNulls)) {
      chunk.addRows(column, from, to, firstRepetition, hasNulls);
    } else if (!hasNulls) {
      writeValid(column, from, to, firstRepetition);
    } else {
      writeRuns(column, from, to, firstRepetition);
    }
  }

  private void writeRuns(Column column, int from, int to, int firstRepetition) throws IOException {
    boolean pointsElsewhere = pointsElsewhere(column);
    int repetition = firstRepetition;
    for (int row = from; row < to; repetition = levels.repetition()) {
      int end = row + 1;
      if (column.isNull(row)) {
        if (!optional) {
          throw new IOException("`" + name + "` has a null, but is declared not to");
        }
        writeAbsent(repetition, levels.definition() - 1);
      } else if (pointsElsewhere) {
        int target = column.targetRow(row);
        write(column.target(row), target, target + 1, repetition);
      } else {
        while (end < to && !column.isNull(end)) {
          end++;
        }
        writeValid(column, row, end, repetition);
      }
      row = end;
    }
  }

  private void writeValid(Column column, int from, int to, int firstRepetition) throws IOException {
    if (chunk != null) {
      chunk.addRows(column, from, to, firstRepetition, false);
    } else if (kind == Kind.STRUCT) {
      writeMembers(column, from, to, firstRepetition);
    } else {
      writeLists(column, from, to, firstRepetition);
    }
  }

  private void writeLists(Column lists, int from, int to, int firstRepetition) throws IOException {
    Column elements = lists.child(0);
    Shredder first = children.getFirst();
    long offsets =
        lists.shape().layout() == Layout.LIST && lists.width() == Integer.BYTES
            ? lists.address(1)
            : 0;
    for (int row = from; row < to; row++) {
      int repetition = row == from ? firstRepetition : levels.repetition();
      int start = offsets != 0 ? Native.getInt(offsets + 4L * row) : lists.start(row);
      int end = offsets != 0 ? Native.getInt(offsets + 4L * row + 4) : lists.end(row);
      if (start == end) {
        writeAbsent(repetition, levels.definition());
      } else if (kind == Kind.MAP) {
        writeMembers(elements, start, end, repetition);
      } else {
        first.write(elements, start, end, repetition);
      }
    }
  }

  private void writeMembers(Column struct, int from, int to, int firstRepetition)
      throws IOException {
    for (int i = 0; i < children.size(); i++) {
      children.get(i).write(struct.child(i), from, to, firstRepetition);
    }
  }

  /// Gives every column under this field an entry with no value.
  private void writeAbsent(int repetition, int definition) {
    if (isFixedList && definition >= levels.rowDefinition()) {
      plan.withNullFixedLists.add(columnName);
    }
    if (chunk != null) {
      chunk.addAbsent(repetition, definition);
    }
    for (int i = 0; i < children.size(); i++) {
      children.get(i).writeAbsent(repetition, definition);
    }
  }

  private static boolean pointsElsewhere(Column column) {
    return column.shape().isIndirect() && !Dictionaries.isEncoded(column);
  }
}
