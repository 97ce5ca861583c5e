package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Checks and gathers the batches of a [LookupTable]. The first column has the keys, and the second
/// the values. Of more columns, the values are structs.
public final class TableRows implements AutoCloseable {
  private final @Nullable DictionaryProvider dictionaries;
  private final List<Shape> shapes;
  private final List<List<Copier.Piece>> pieces = new ArrayList<>();
  private final Workspace memory;

  public TableRows(
      List<Field> fields, @Nullable DictionaryProvider dictionaries, BufferAllocator allocator) {
    if (fields.size() < 2) {
      throw invalid("needs a column of keys and one of values, and has " + fields.size());
    }
    this.dictionaries = dictionaries;
    shapes = fields.stream().map(field -> Shape.of(field, dictionaries)).toList();
    for (Shape shape : shapes) {
      if (holds(shape, Shape::isDictionaryEncoded) && dictionaries == null) {
        throw invalid("with dictionaries must come from a reader, which has them");
      }
      if (!Types.isComputable(ArrowTypes.dataType(shape))) {
        throw invalid(
            "cannot hold `%s` of type %s"
                .formatted(shape.column(), ArrowTypes.dataType(shape).sql()));
      }
      pieces.add(new ArrayList<>());
    }
    if (!Types.isOrdered(ArrowTypes.dataType(shapes.getFirst()))) {
      throw invalid("cannot have keys that are or hold maps");
    }
    memory = new Workspace(allocator);
  }

  /// Copies that many rows. The vectors' memory stays alive meanwhile, even if they are closed.
  public void add(List<FieldVector> vectors, int rows) {
    ArrowErrors.checkRowCount(rows);
    try (Workspace scratch = new Workspace(memory.allocator())) {
      List<Column> columns = new ArrayList<>();
      for (Shape shape : shapes) {
        Column column = Vectors.read(shape, vectors.get(columns.size()), dictionaries);
        column.retainIn(scratch);
        if (column.count() < rows) {
          throw ArrowErrors.malformed(
              shape, "it has %d values in a batch of %d rows".formatted(column.count(), rows));
        }
        columns.add(column);
      }
      Selection all = Selection.range(0, rows);
      for (int i = 0; i < columns.size(); i++) {
        Column copy = Columns.plainCopy(columns.get(i), rows, plain(shapes.get(i)), memory);
        pieces.get(i).add(new Copier.Piece(copy, all));
      }
    }
  }

  public LookupTable build() {
    Copier copier = new Copier(memory, Copier.Sharing.MEMORY);
    List<Column> columns = new ArrayList<>();
    for (Shape shape : shapes) {
      columns.add(copier.join(plain(shape), pieces.get(columns.size())));
    }
    List<Column> values = columns.subList(1, columns.size());
    return LookupTable.of(
        columns.getFirst(),
        values.size() == 1 ? values.getFirst() : Columns.struct(values, memory),
        memory.allocator());
  }

  private static boolean holds(Shape shape, Predicate<Shape> test) {
    return test.test(shape) || shape.children().stream().anyMatch(child -> holds(child, test));
  }

  /// Each batch may have dictionaries of its own, and run ends too narrow for the whole table.
  private static Shape plain(Shape shape) {
    return Shape.of(Columns.plainField(shape), null);
  }

  public static SqlException invalid(String problem) {
    return new SqlException("INVALID_LOOKUP", "A lookup table " + problem + ".");
  }

  @Override
  public void close() {
    memory.close();
  }
}
