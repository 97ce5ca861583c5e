package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Questions about fields, and changed copies of them.
public final class Fields {
  /// How deep types may nest. Everything that walks a type is recursive.
  public static final int MAX_DEPTH = 100;

  private Fields() {}

  /// The type that is stored, which for an extension type is the one under it.
  public static ArrowType type(Field field) {
    return Layout.storageType(field.getType());
  }

  public static Field nullable(String name, ArrowType type, List<Field> children) {
    return new Field(name, FieldType.nullable(type), children);
  }

  public static Field map(String name, boolean nullable, Field key, Field value) {
    List<Field> pair = List.of(withNullable(key, false), value);
    Field entries = new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), pair);
    return new Field(
        name, new FieldType(nullable, new ArrowType.Map(false), null), List.of(entries));
  }

  public static Field withType(Field field, ArrowType type, List<Field> children) {
    FieldType changed =
        new FieldType(field.isNullable(), type, field.getDictionary(), field.getMetadata());
    return new Field(field.getName(), changed, children);
  }

  public static Field withNullable(Field field, boolean nullable) {
    FieldType changed =
        new FieldType(nullable, field.getType(), field.getDictionary(), field.getMetadata());
    return new Field(field.getName(), changed, field.getChildren());
  }

  public static Field withDictionary(Field field, @Nullable DictionaryEncoding encoding) {
    FieldType changed =
        new FieldType(field.isNullable(), field.getType(), encoding, field.getMetadata());
    return new Field(field.getName(), changed, field.getChildren());
  }

  public static Field mapChildren(Field field, UnaryOperator<Field> change) {
    return withType(field, field.getType(), field.getChildren().stream().map(change).toList());
  }

  /// Whether a row only points at its value, as [Shape#isIndirect] says.
  public static boolean isIndirect(Field field) {
    return field.getDictionary() != null
        || Layout.of(field).isUnion()
        || Layout.of(field) == Layout.RUNS;
  }

  /// The same values with no dictionary or run-end encoding, at any depth.
  public static Field decoded(Field field) {
    if (type(field) instanceof ArrowType.RunEndEncoded) {
      Field values = decoded(field.getChildren().get(1));
      return withNullable(withType(field, values.getType(), values.getChildren()), true);
    }
    return mapChildren(withDictionary(field, null), Fields::decoded);
  }

  /// Gives each dictionary-encoded field the type of its values in place of that of its indexes.
  public static Schema withValueTypes(Schema schema, @Nullable DictionaryProvider dictionaries) {
    return new Schema(
        schema.getFields().stream().map(field -> withValueTypes(field, dictionaries)).toList(),
        schema.getCustomMetadata());
  }

  private static Field withValueTypes(Field field, @Nullable DictionaryProvider dictionaries) {
    Field values =
        field.getDictionary() == null ? field : lookup(field, dictionaries).getVector().getField();
    return mapChildren(
        withType(field, values.getType(), values.getChildren()),
        child -> withValueTypes(child, dictionaries));
  }

  private static Dictionary lookup(Field field, @Nullable DictionaryProvider dictionaries) {
    Dictionary dictionary =
        dictionaries == null ? null : dictionaries.lookup(field.getDictionary().getId());
    if (dictionary == null) {
      throw new IllegalArgumentException("No dictionary was given for " + field);
    }
    return dictionary;
  }

  /// The first field at any depth that passes the test.
  public static Optional<Field> find(List<Field> fields, Predicate<Field> test) {
    for (Field field : fields) {
      Optional<Field> found =
          test.test(field) ? Optional.of(field) : find(field.getChildren(), test);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /// A name that two of these fields share.
  public static Optional<String> repeatedName(List<Field> fields) {
    Set<String> seen = new HashSet<>();
    return fields.stream().map(Field::getName).filter(name -> !seen.add(name)).findFirst();
  }

  /// A name that two fields of one struct share, at any depth.
  public static Optional<String> repeatedNestedName(List<Field> fields) {
    return find(fields, f -> Kind.of(f) == Kind.STRUCT && repeatedName(f.getChildren()).isPresent())
        .flatMap(struct -> repeatedName(struct.getChildren()));
  }

  /// The type for a message, much as Spark's DDL spells it.
  public static String describe(Field field) {
    List<Field> children = field.getChildren();
    return switch (type(field)) {
      case ArrowType.RunEndEncoded _ -> describe(children.get(1));
      case ArrowType.Int integer ->
          (integer.getIsSigned() ? "" : "UNSIGNED ")
              + switch (integer.getBitWidth()) {
                case 8 -> "TINYINT";
                case 16 -> "SMALLINT";
                case 32 -> "INT";
                default -> "BIGINT";
              };
      case ArrowType.FloatingPoint real ->
          switch (real.getPrecision()) {
            case HALF -> "HALF FLOAT";
            case SINGLE -> "FLOAT";
            case DOUBLE -> "DOUBLE";
          };
      case ArrowType.Decimal d -> "DECIMAL(" + d.getPrecision() + "," + d.getScale() + ")";
      case ArrowType.Timestamp t -> Shape.hasZone(t) ? "TIMESTAMP" : "TIMESTAMP_NTZ";
      case ArrowType.FixedSizeBinary binary -> "BINARY(" + binary.getByteWidth() + ")";
      case ArrowType.FixedSizeList list ->
          "ARRAY<" + describe(children.getFirst()) + ", " + list.getListSize() + ">";
      case ArrowType.Map _ ->
          children.getFirst().getChildren().stream()
              .map(Fields::describe)
              .collect(Collectors.joining(", ", "MAP<", ">"));
      case ArrowType.Struct _ ->
          children.stream()
              .map(child -> child.getName() + ": " + describe(child))
              .collect(Collectors.joining(", ", "STRUCT<", ">"));
      default ->
          Kind.of(field) == Kind.LIST
              ? "ARRAY<" + describe(children.getFirst()) + ">"
              : Kind.of(field).name();
    };
  }
}
