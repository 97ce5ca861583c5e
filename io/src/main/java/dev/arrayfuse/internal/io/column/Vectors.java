package dev.arrayfuse.internal.io.column;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Shares buffers between columns and Arrow Java's vectors, without a copy.
public final class Vectors {
  private Vectors() {}

  /// Views a batch, which must have the schema's types.
  public static Batch borrow(
      Schema schema, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
    List<Column> columns = borrow(schema.getFields(), root.getFieldVectors(), dictionaries);
    for (Column column : columns) {
      if (column.length() < root.getRowCount()) {
        throw new IllegalArgumentException(column.field() + " has fewer rows than its batch");
      }
    }
    return new Batch(root.getRowCount(), columns);
  }

  private static List<Column> borrow(
      List<Field> fields, List<FieldVector> vectors, @Nullable DictionaryProvider dictionaries) {
    if (fields.size() != vectors.size()) {
      throw new IllegalArgumentException(
          "The batch has " + vectors.size() + " vectors where the schema has " + fields);
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      columns.add(borrow(fields.get(i), vectors.get(i), dictionaries));
    }
    return columns;
  }

  private static Column borrow(
      Field field, FieldVector given, @Nullable DictionaryProvider dictionaries) {
    FieldVector vector = storage(given);
    Layout layout = Layout.of(field);
    ArrowType expected =
        layout == Layout.DICTIONARY ? field.getDictionary().getIndexType() : Fields.type(field);
    ArrowType actual = Fields.type(vector.getField());
    // Vectors do not keep the parameters of maps and unions.
    if (actual.getTypeID() != expected.getTypeID()
        || !(actual.equals(expected) || layout == Layout.LIST || layout.isUnion())) {
      throw new IllegalArgumentException(
          "The batch has " + vector.getField() + " where the schema has " + field);
    }
    List<Column> children;
    if (layout == Layout.DICTIONARY) {
      FieldVector values = Fields.lookup(field, dictionaries).getVector();
      children = List.of(borrow(Fields.dictionaryValues(field), values, dictionaries));
    } else {
      children = borrow(field.getChildren(), vector.getChildrenFromFields(), dictionaries);
    }
    int nullCount = layout.hasValidity() ? vector.getNullCount() : 0;
    return new Column(field, vector.getValueCount(), nullCount, vector.getFieldBuffers(), children);
  }

  /// Makes the vector hold the column's buffers.
  ///
  /// @param onDictionary is given each dictionary-encoded vector with the values that it indexes
  public static void load(
      Column column, FieldVector target, BiConsumer<FieldVector, Column> onDictionary) {
    FieldVector vector = storage(target);
    int nullCount = column.layout() == Layout.NULL ? column.length() : column.nullCount();
    vector.loadFieldBuffers(new ArrowFieldNode(column.length(), nullCount), column.buffers());
    if (column.layout() == Layout.DICTIONARY) {
      onDictionary.accept(target, column.child(0));
      return;
    }
    List<FieldVector> children = vector.getChildrenFromFields();
    for (int i = 0; i < column.children().size(); i++) {
      load(column.child(i), children.get(i), onDictionary);
    }
  }

  private static FieldVector storage(FieldVector vector) {
    return vector instanceof ExtensionTypeVector<?> extension
        ? extension.getUnderlyingVector()
        : vector;
  }
}
