package dev.arrayfuse.internal.columnar;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/// How the vectors of one field lie in memory.
///
/// @param column the name of the top-level column, for errors
/// @param field as its vectors have it: a dictionary-encoded one has the type of its indexes
/// @param type the field's type, or an extension's storage type
/// @param kind that of the values behind any encoding
/// @param width the bytes of a value or of an offset, or a fixed-size list's length
/// @param dictionary the shape of the values that the indexes stand for, where it is known
public record Shape(
    String column,
    Field field,
    ArrowType type,
    Layout layout,
    Kind kind,
    int width,
    List<Shape> children,
    @Nullable Shape dictionary) {

  /// Columns are walked by recursion, on any thread's stack.
  private static final int DEEPEST = 128;

  /// For a field as vectors have it, or as files do if that can be told.
  public static Shape of(Field field, @Nullable DictionaryProvider dictionaries) {
    return of(String.valueOf(field.getName()), field, encoded -> values(encoded, dictionaries), 0);
  }

  /// For a field as files have it: a dictionary-encoded one has the type of its values.
  public static Shape ofStored(Field field) {
    return of(String.valueOf(field.getName()), field, encoded -> encoded, 0);
  }

  private interface DictionaryTypes {
    /// A field with the type of an encoded field's values, if that is known.
    @Nullable Field values(Field encoded);
  }

  private static @Nullable Field values(Field encoded, @Nullable DictionaryProvider dictionaries) {
    DictionaryEncoding encoding = encoded.getDictionary();
    Dictionary dictionary = dictionaries == null ? null : dictionaries.lookup(encoding.getId());
    if (dictionary != null) {
      return dictionary.getVector().getField();
    }
    return encoded.getType().equals(encoding.getIndexType()) ? null : encoded;
  }

  /// @param depth also ends a dictionary that holds itself
  private static Shape of(String column, Field field, DictionaryTypes dictionaries, int depth) {
    if (depth > DEEPEST) {
      throw new ColumnException(
          "TYPE_TOO_DEEP",
          "The type of column `" + column + "` nests more than " + DEEPEST + " levels deep.");
    }
    if (field.getDictionary() != null) {
      return checked(encoded(column, field, dictionaries, depth));
    }
    ArrowType type = Layout.storageType(field.getType());
    List<Shape> children = new ArrayList<>();
    for (Field child : field.getChildren()) {
      // A map and its entries are one level.
      boolean isEntries =
          type instanceof ArrowType.Map && child.getType() instanceof ArrowType.Struct;
      children.add(of(column, child, dictionaries, isEntries ? depth : depth + 1));
    }
    boolean hasRuns = type instanceof ArrowType.RunEndEncoded;
    Kind kind = hasRuns && children.size() == 2 ? children.getLast().kind : Kind.of(type);
    Field inMemory =
        new Field(
            field.getName(), field.getFieldType(), children.stream().map(Shape::field).toList());
    return checked(
        new Shape(
            column, inMemory, type, Layout.of(type), kind, Layout.width(type), children, null));
  }

  private static Shape checked(Shape shape) {
    int children = shape.children.size();
    int expected = shape.layout.isList() ? 1 : shape.layout == Layout.RUNS ? 2 : children;
    if (children != expected || shape.width < 0) {
      throw ArrowErrors.malformed(shape, "Arrow has no type " + shape.field);
    }
    if (shape.layout == Layout.FIXED && shape.width == 0) {
      throw new ColumnException(
          "UNSUPPORTED_DATATYPE",
          "Column `"
              + shape.column
              + "` has binaries of no width, which no vector of Arrow Java can hold.");
    }
    if (shape.layout == Layout.RUNS && !(shape.child(0).type instanceof ArrowType.Int)) {
      throw ArrowErrors.malformed(shape, "its run ends are not integers");
    }
    return shape;
  }

  private static Shape encoded(
      String column, Field field, DictionaryTypes dictionaries, int depth) {
    DictionaryEncoding encoding = field.getDictionary();
    ArrowType indexType = encoding.getIndexType();
    Field values = dictionaries.values(field);
    Shape valueShape =
        values == null
            ? null
            : of(
                column,
                new Field(
                    values.getName(), FieldType.nullable(values.getType()), values.getChildren()),
                dictionaries,
                depth);
    FieldType indexes = new FieldType(field.isNullable(), indexType, encoding, field.getMetadata());
    return new Shape(
        column,
        new Field(field.getName(), indexes, null),
        indexType,
        Layout.FIXED,
        valueShape == null ? Kind.INTEGER : valueShape.kind,
        Layout.width(indexType),
        List.of(),
        valueShape);
  }

  /// Arrow says that an empty name is no zone.
  public static boolean hasZone(ArrowType.Timestamp type) {
    return type.getTimezone() != null && !type.getTimezone().isEmpty();
  }

  public Shape child(int index) {
    return children.get(index);
  }

  /// The byte by which a union names that child.
  int typeId(int child) {
    int[] ids = ((ArrowType.Union) type).getTypeIds();
    return ids == null || ids.length <= child ? child : ids[child];
  }

  public boolean isDictionaryEncoded() {
    return field.getDictionary() != null;
  }

  /// Whether a row only points at its value, in another column.
  public boolean isIndirect() {
    return layout == Layout.RUNS || layout.isUnion() || isDictionaryEncoded();
  }

  public boolean isUnsigned() {
    return type instanceof ArrowType.Int integer && !integer.getIsSigned();
  }

  /// Whether its values are strings or binaries.
  public boolean isText() {
    return layout.isBytes() || type instanceof ArrowType.FixedSizeBinary;
  }

  /// Whether Spark's type for its values is a decimal.
  boolean isDecimal() {
    return type instanceof ArrowType.Decimal || (width == 8 && isUnsigned());
  }

  /// The shape of the values behind any dictionary or runs, as far as it is known.
  public Shape decoded() {
    if (dictionary != null) {
      return dictionary.decoded();
    }
    return layout == Layout.RUNS ? child(1).decoded() : this;
  }

  /// How many lists deep its values are.
  public int nesting() {
    Shape values = decoded();
    return values.layout.isList() ? 1 + values.child(0).nesting() : 0;
  }
}
