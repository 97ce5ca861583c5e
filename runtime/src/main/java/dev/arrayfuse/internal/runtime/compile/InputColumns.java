package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Pointers;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The compiled schema, which every batch is checked against.
public final class InputColumns {
  private final List<Shape> shapes;
  private final BitSet read;
  private final BitSet passed = new BitSet();
  private final BitSet used;

  InputColumns(Schema schema, @Nullable DictionaryProvider dictionaries, Projection projection) {
    shapes = schema.getFields().stream().map(field -> Shape.of(field, dictionaries)).toList();
    if (shapes.size() != projection.columns().size()) {
      throw new IllegalArgumentException("the projection was resolved against another schema");
    }
    read = Uses.of(projection, projection.computed()).slots().get(0, shapes.size());
    for (int column : read.stream().toArray()) {
      DataType type = ArrowTypes.dataType(shapes.get(column));
      if (!type.equals(projection.columns().get(column).type())) {
        throw new IllegalArgumentException("column " + column + " was resolved with another type");
      }
      if (!Types.isComputable(type)) {
        throw new SqlException(
            "UNSUPPORTED_DATATYPE",
            "Column `%s` of type %s can pass through, but no expression can read it."
                .formatted(shapes.get(column).column(), type.sql()));
      }
    }

    projection.outputs().stream()
        .mapToInt(Projection.Output::passedColumn)
        .filter(i -> i >= 0)
        .forEach(passed::set);
    used = (BitSet) read.clone();
    used.or(passed);
  }

  public List<Shape> shapes() {
    return shapes;
  }

  /// Whether an expression reads the column or an output is the column.
  public boolean isUsed(int column) {
    return used.get(column);
  }

  public List<String> usedNames() {
    return used.stream().mapToObj(column -> shapes.get(column).column()).toList();
  }

  /// Checks a batch. Only the columns that expressions read get their dictionaries.
  ///
  /// @param allPass whether every column may be handed on, as it is among rejects
  public List<Column> read(
      VectorSchemaRoot batch, DictionaryProvider dictionaries, boolean allPass) {
    ArrowErrors.checkRowCount(batch.getRowCount());
    List<FieldVector> vectors = batch.getFieldVectors();
    List<Field> fields = batch.getSchema().getFields();
    if (!hasSameNames(fields)) {
      throw ArrowErrors.mismatch(
          "it has the columns %s in place of %s"
              .formatted(
                  fields.stream().map(Field::getName).toList(),
                  shapes.stream().map(Shape::column).toList()));
    }
    List<Column> columns = new ArrayList<>(shapes.size());
    for (int i = 0; i < shapes.size(); i++) {
      Column column =
          Vectors.read(shapes.get(i), vectors.get(i), read.get(i) ? dictionaries : null);
      if (column.count() < batch.getRowCount()) {
        throw ArrowErrors.malformed(
            column.shape(),
            "it has %d values in a batch of %d rows"
                .formatted(column.count(), batch.getRowCount()));
      }
      if (allPass || passed.get(i)) {
        Pointers.check(column, dictionaries);
      }
      columns.add(column);
    }
    return columns;
  }

  /// Checks a table's schema as [#read] checks a batch's.
  public void check(Schema schema, BufferAllocator allocator) {
    if (!areExactly(schema)) {
      try (VectorSchemaRoot none = VectorSchemaRoot.create(schema, allocator)) {
        read(none, new DictionaryProvider.MapDictionaryProvider(), false);
      }
    }
  }

  /// Whether batches of that schema need no check of their types.
  public boolean areExactly(Schema schema) {
    return shapes.stream().map(Shape::field).toList().equals(schema.getFields());
  }

  private boolean hasSameNames(List<Field> fields) {
    boolean same = fields.size() == shapes.size();
    for (int i = 0; same && i < fields.size(); i++) {
      same = Objects.equals(fields.get(i).getName(), shapes.get(i).field().getName());
    }
    return same;
  }
}
