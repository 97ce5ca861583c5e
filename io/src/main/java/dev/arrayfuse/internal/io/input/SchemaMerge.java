package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Temporals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;

/// Merges the schemas of files by column name. A column that a file lacks is null there, and types
/// that differ get the narrowest type that holds them both.
final class SchemaMerge {
  private List<Field> merged = List.of();
  private final Map<String, String> firstFileOfColumn = new LinkedHashMap<>();
  private String file = "";
  private String column = "";
  private int files;
  private long nextDictionaryId;

  void add(String name, List<Field> fields) {
    file = name;
    if (files++ == 0) {
      merged = fields;
    } else if (!merged.equals(fields)) {
      Optional<String> repeated = Fields.repeatedName(merged).or(() -> Fields.repeatedName(fields));
      if (repeated.isPresent()) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot merge %s with the files before it: two columns are named `%s`.",
            file, repeated.get());
      }
      merged = byName(merged, fields, true);
    }
    fields.forEach(field -> firstFileOfColumn.putIfAbsent(field.getName(), name));
  }

  boolean isEmpty() {
    return files == 0;
  }

  List<Field> fields() {
    // Columns that share a dictionary in one file need not in the next.
    return files < 2 ? merged : merged.stream().map(this::withOwnDictionaries).toList();
  }

  private Field withOwnDictionaries(Field field) {
    DictionaryEncoding old = field.getDictionary();
    DictionaryEncoding own =
        old == null
            ? null
            : new DictionaryEncoding(nextDictionaryId++, old.isOrdered(), old.getIndexType());
    return Fields.mapChildren(Fields.withDictionary(field, own), this::withOwnDictionaries);
  }

  private List<Field> byName(List<Field> left, List<Field> right, boolean areColumns) {
    Map<String, Field> unmatched = new LinkedHashMap<>();
    right.forEach(field -> unmatched.put(field.getName(), field));
    List<Field> result = new ArrayList<>();
    for (Field field : left) {
      column = areColumns ? field.getName() : column;
      Field other = unmatched.remove(field.getName());
      result.add(other == null ? sometimesAbsent(field) : merge(field, other));
    }
    unmatched.values().forEach(field -> result.add(sometimesAbsent(field)));
    return result;
  }

  private static Field sometimesAbsent(Field field) {
    return Fields.withNullable(Fields.decoded(field), true);
  }

  private Field merge(Field left, Field right) {
    Field widened = Fields.withNullable(left, left.isNullable() || right.isNullable());
    if (Conversions.isIdentity(right, widened)) {
      return widened;
    }
    Field a = Fields.decoded(widened);
    Field b = Fields.decoded(right);
    if (Kind.of(a) == Kind.NULL || Kind.of(b) == Kind.NULL) {
      Field typed = Kind.of(a) == Kind.NULL ? b : a;
      return Fields.withNullable(Fields.withType(a, typed.getType(), typed.getChildren()), true);
    }
    if (Kind.of(a).isNumber() && Kind.of(b).isNumber()) {
      return Fields.withType(a, widerNumber(a, b), List.of());
    }
    if (Kind.of(a) != Kind.of(b) || !(Kind.of(a).isNested() || Conversions.isPossible(b, a))) {
      throw conflict(a, b);
    }
    boolean same = a.getType().equals(b.getType());
    List<Field> aParts = Conversions.parts(a);
    List<Field> bParts = Conversions.parts(b);
    return switch (Kind.of(a)) {
      case STRUCT -> Fields.withType(a, a.getType(), byName(aParts, bParts, false));
      case LIST ->
          Fields.withType(
              a,
              same ? a.getType() : ArrowType.List.INSTANCE,
              List.of(merge(aParts.getFirst(), bParts.getFirst())));
      case MAP ->
          Fields.map(
              a.getName(),
              a.isNullable(),
              merge(aParts.getFirst(), bParts.getFirst()),
              merge(aParts.getLast(), bParts.getLast()));
      case STRING -> same ? a : Fields.withType(a, ArrowType.Utf8.INSTANCE, List.of());
      case BINARY -> same ? a : Fields.withType(a, ArrowType.Binary.INSTANCE, List.of());
      case UNION -> throw conflict(a, b);
      default ->
          Temporals.ticks(b.getType()) > Temporals.ticks(a.getType())
              ? Fields.withType(a, b.getType(), List.of())
              : a;
    };
  }

  /// A `BIGINT` beside a float becomes a `DOUBLE`. The rare value that would be rounded by that is
  /// reported when it is read.
  private ArrowType widerNumber(Field a, Field b) {
    ArrowType x = Fields.type(a);
    ArrowType y = Fields.type(b);
    if (Kind.of(a) == Kind.REAL && Kind.of(b) == Kind.REAL) {
      return Layout.width(a) >= Layout.width(b) ? x : y;
    }
    if (Kind.of(a) == Kind.REAL || Kind.of(b) == Kind.REAL) {
      return new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
    }
    if (x instanceof ArrowType.Int i && y instanceof ArrowType.Int j) {
      boolean signed = i.getIsSigned() || j.getIsSigned();
      int bits = Math.max(bitsAs(i, signed), bitsAs(j, signed));
      if (bits <= 64) {
        return new ArrowType.Int(bits, signed);
      }
    }
    int scale = Math.max(scale(x), scale(y));
    int precision = scale + Math.max(wholeDigits(x), wholeDigits(y));
    if (precision > 76) {
      throw conflict(a, b);
    }
    return new ArrowType.Decimal(precision, scale, precision <= 38 ? 128 : 256);
  }

  private static int bitsAs(ArrowType.Int type, boolean signed) {
    return type.getBitWidth() * (signed == type.getIsSigned() ? 1 : 2);
  }

  private static int scale(ArrowType number) {
    return number instanceof ArrowType.Decimal decimal ? decimal.getScale() : 0;
  }

  private static int wholeDigits(ArrowType number) {
    return number instanceof ArrowType.Decimal decimal
        ? decimal.getPrecision() - decimal.getScale()
        : (int) Math.ceil(((ArrowType.Int) number).getBitWidth() * Math.log10(2));
  }

  private RuntimeException conflict(Field a, Field b) {
    return Condition.CANNOT_MERGE_SCHEMAS.error(
        "Column `%s` has %s in %s, but %s in %s.",
        column,
        Fields.describe(a),
        firstFileOfColumn.getOrDefault(column, file),
        Fields.describe(b),
        file);
  }
}
