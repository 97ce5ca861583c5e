package dev.arrayfuse.internal.columnar;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.UnionMode;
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
/// @param width the bytes of a value or of an offset, or a fixed-size list's length
/// @param dictionary the shape of the values that the indexes stand for, where it is known
public record Shape(
    String column,
    Field field,
    ArrowType type,
    Kind kind,
    int width,
    List<Shape> children,
    @Nullable Shape dictionary) {

  /// Columns are walked by recursion, on any thread's stack.
  private static final int DEEPEST = 128;

  /// The physical layouts, each with its buffers in Arrow's order.
  public enum Kind {
    NULL,
    /// Validity, bits.
    BITS,
    /// Validity, values.
    FIXED,
    /// Validity, offsets, bytes.
    BYTES,
    /// Validity, views, any number of byte buffers.
    BYTE_VIEWS,
    /// Validity, offsets. A map is a list too.
    LIST,
    /// Validity, offsets, sizes.
    LIST_VIEW,
    /// Validity.
    FIXED_LIST,
    /// Validity.
    STRUCT,
    /// Type ids.
    SPARSE_UNION,
    /// Type ids, offsets.
    DENSE_UNION,
    /// No buffers; the children are the run ends and the values.
    RUNS;

    public boolean hasValidity() {
      return this != NULL && this != SPARSE_UNION && this != DENSE_UNION && this != RUNS;
    }

    public boolean isList() {
      return this == LIST || this == LIST_VIEW || this == FIXED_LIST;
    }
  }

  public static Shape of(Field field, @Nullable DictionaryProvider dictionaries) {
    return of(String.valueOf(field.getName()), field, dictionaries, 0);
  }

  /// @param depth also ends a dictionary that holds itself
  private static Shape of(
      String column, Field field, @Nullable DictionaryProvider dictionaries, int depth) {
    if (depth > DEEPEST) {
      throw new ColumnException(
          "TYPE_TOO_DEEP",
          "The type of column `" + column + "` nests more than " + DEEPEST + " levels deep.");
    }
    if (field.getDictionary() != null) {
      return checked(encoded(column, field, dictionaries, depth));
    }
    ArrowType type = storageType(field.getType());
    List<Shape> children = new ArrayList<>();
    for (Field child : field.getChildren()) {
      // A map and its entries are one level.
      boolean isEntries =
          type instanceof ArrowType.Map && child.getType() instanceof ArrowType.Struct;
      children.add(of(column, child, dictionaries, isEntries ? depth : depth + 1));
    }
    Field inMemory =
        new Field(
            field.getName(), field.getFieldType(), children.stream().map(Shape::field).toList());
    return checked(new Shape(column, inMemory, type, kind(type), width(type), children, null));
  }

  private static Shape checked(Shape shape) {
    int children = shape.children.size();
    int expected = shape.kind.isList() ? 1 : shape.kind == Kind.RUNS ? 2 : children;
    if (children != expected || shape.width < 0) {
      throw ArrowErrors.malformed(shape, "Arrow has no type " + shape.field);
    }
    if (shape.kind == Kind.RUNS && !(shape.child(0).type instanceof ArrowType.Int)) {
      throw ArrowErrors.malformed(shape, "its run ends are not integers");
    }
    return shape;
  }

  private static Shape encoded(
      String column, Field field, @Nullable DictionaryProvider dictionaries, int depth) {
    DictionaryEncoding encoding = field.getDictionary();
    ArrowType indexType = encoding.getIndexType();
    Dictionary dictionary = dictionaries == null ? null : dictionaries.lookup(encoding.getId());
    Field values = null;
    if (dictionary != null) {
      values = dictionary.getVector().getField();
    } else if (!field.getType().equals(indexType)) {
      // A schema as files have it names the type of the values.
      values = field;
    }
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
        Kind.FIXED,
        width(indexType),
        List.of(),
        valueShape);
  }

  static ArrowType storageType(ArrowType type) {
    return type instanceof ArrowType.ExtensionType extension ? extension.storageType() : type;
  }

  /// Arrow says that an empty name is no zone.
  public static boolean hasZone(ArrowType.Timestamp type) {
    return type.getTimezone() != null && !type.getTimezone().isEmpty();
  }

  private static Kind kind(ArrowType type) {
    return switch (type.getTypeID()) {
      case Null, NONE -> Kind.NULL;
      case Bool -> Kind.BITS;
      case Int, FloatingPoint, Decimal, FixedSizeBinary -> Kind.FIXED;
      case Date, Time, Timestamp, Interval, Duration -> Kind.FIXED;
      case Utf8, LargeUtf8, Binary, LargeBinary -> Kind.BYTES;
      case Utf8View, BinaryView -> Kind.BYTE_VIEWS;
      case List, LargeList, Map -> Kind.LIST;
      case ListView, LargeListView -> Kind.LIST_VIEW;
      case FixedSizeList -> Kind.FIXED_LIST;
      case Struct -> Kind.STRUCT;
      case Union ->
          ((ArrowType.Union) type).getMode() == UnionMode.Dense
              ? Kind.DENSE_UNION
              : Kind.SPARSE_UNION;
      case RunEndEncoded -> Kind.RUNS;
    };
  }

  private static int width(ArrowType type) {
    return switch (type.getTypeID()) {
      case Utf8, Binary, List, Map, ListView, Union -> 4;
      case LargeUtf8, LargeBinary, LargeList, LargeListView -> 8;
      case Utf8View, BinaryView -> 16;
      case FixedSizeList -> ((ArrowType.FixedSizeList) type).getListSize();
      case FixedSizeBinary -> ((ArrowType.FixedSizeBinary) type).getByteWidth();
      case Decimal -> bytes(((ArrowType.Decimal) type).getBitWidth(), 32, 256);
      case Int -> bytes(((ArrowType.Int) type).getBitWidth(), 8, 64);
      case Time -> bytes(((ArrowType.Time) type).getBitWidth(), 32, 64);
      case FloatingPoint, Date, Timestamp, Interval, Duration ->
          TypeLayout.getTypeLayout(type).getBufferLayouts().getLast().getTypeBitWidth() / 8;
      case Null, NONE, Bool, Struct, RunEndEncoded -> 0;
    };
  }

  /// Negative unless the bits are a power of two in that range.
  private static int bytes(int bits, int least, int most) {
    return Integer.bitCount(bits) == 1 && bits >= least && bits <= most ? bits / 8 : -1;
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

  /// Whether its values are strings or binaries.
  public boolean isText() {
    return kind == Kind.BYTES
        || kind == Kind.BYTE_VIEWS
        || type instanceof ArrowType.FixedSizeBinary;
  }

  /// Whether Spark's type for its values is a decimal.
  boolean isDecimal() {
    return type instanceof ArrowType.Decimal
        || (width == 8 && type instanceof ArrowType.Int integer && !integer.getIsSigned());
  }

  /// The shape of the values behind any dictionary or runs, as far as it is known.
  public Shape decoded() {
    if (dictionary != null) {
      return dictionary.decoded();
    }
    return kind == Kind.RUNS ? child(1).decoded() : this;
  }

  /// How many lists deep its values are.
  public int nesting() {
    Shape values = decoded();
    return values.kind.isList() ? 1 + values.child(0).nesting() : 0;
  }
}
