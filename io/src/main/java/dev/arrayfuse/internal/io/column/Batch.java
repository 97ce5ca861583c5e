package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.Pointers;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.io.BadRecord;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/// Rows as columns, of which there may be none. Their offsets and indexes have been checked.
///
/// @param skippedRows how many rows just before these were left out
/// @param bad the records among these that were left out because they cannot be parsed
public record Batch(int rows, List<Column> columns, long skippedRows, List<BadRecord> bad) {
  public Batch(int rows, List<Column> columns) {
    this(rows, columns, 0, List.of());
  }

  /// Views a caller's batch, which must be valid Arrow of those shapes.
  public static Batch borrow(
      List<Shape> shapes, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
    List<FieldVector> vectors = root.getFieldVectors();
    if (shapes.size() != vectors.size()) {
      throw new IllegalArgumentException(
          "The batch has " + vectors.size() + " vectors where the schema has " + shapes.size());
    }
    DictionaryProvider given =
        dictionaries != null ? dictionaries : new DictionaryProvider.MapDictionaryProvider();
    List<Column> columns = new ArrayList<>();
    try {
      for (int i = 0; i < shapes.size(); i++) {
        Column column = Vectors.read(shapes.get(i), vectors.get(i), given);
        if (column.count() < root.getRowCount()) {
          throw new IllegalArgumentException(column.field() + " has fewer rows than its batch");
        }
        Pointers.check(column);
        checkDictionaries(column);
        columns.add(column);
      }
    } catch (ColumnException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    return new Batch(root.getRowCount(), columns);
  }

  private static void checkDictionaries(Column column) {
    if (column.dictionary() != null) {
      Pointers.check(column.dictionary());
      checkDictionaries(column.dictionary());
    }
    column.children().forEach(Batch::checkDictionaries);
  }
}
