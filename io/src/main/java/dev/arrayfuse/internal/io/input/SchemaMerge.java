package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Temporals;
import dev.arrayfuse.io.FileException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Merges the schemas of files by column name. A column that a file lacks is null there, and types
/// that differ get the narrowest type that holds them both. Where there is none, the first file's
/// type stands, and only reading that field is an error.
final class SchemaMerge {
  private List<Field> merged = List.of();
  private final Map<String, String> firstFileOfColumn = new LinkedHashMap<>();
  private String file = "";

  /// The column that is being merged, and the struct fields within it.
  private final List<String> path = new ArrayList<>();

  private final Map<List<String>, FileException> conflicts = new LinkedHashMap<>();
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
      merged = byName(merged, fields);
    }
    fields.forEach(field -> firstFileOfColumn.putIfAbsent(Names.fold(field.getName()), name));
  }

  boolean isEmpty() {
    return files == 0;
  }

  List<Field> fields() {
    // Columns that share a dictionary in one file need not in the next.
    return files < 2 ? merged : merged.stream().map(this::withOwnDictionaries).toList();
  }

  /// Throws if the files disagree on anything within these fields.
  void checkAgreed(List<Field> wanted) {
    conflicts.forEach(
        (place, error) -> {
          if (contains(wanted, place)) {
            throw error;
          }
        });
  }

  private static boolean contains(List<Field> fields, List<String> place) {
    List<String> rest = place.subList(1, place.size());
    return fields.stream()
        .anyMatch(field -> field.getName().equals(place.getFirst()) && holds(field, rest));
  }

  private static boolean holds(Field field, List<String> place) {
    if (place.isEmpty()) {
      return true;
    }
    return Kind.of(field) == Kind.STRUCT
        ? contains(field.getChildren(), place)
        : Conversions.parts(field).stream().anyMatch(part -> holds(part, place));
  }

  private Field withOwnDictionaries(Field field) {
    DictionaryEncoding old = field.getDictionary();
    DictionaryEncoding own =
        old == null
            ? null
            : new DictionaryEncoding(nextDictionaryId++, old.isOrdered(), old.getIndexType());
    return Fields.mapChildren(Fields.withDictionary(field, own), this::withOwnDictionaries);
  }

  private List<Field> byName(List<Field> left, List<Field> right) {
    int[] positions = Names.match(left, right);
    BitSet matched = new BitSet();
    List<Field> result = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      Field field = left.get(i);
      if (positions[i] == Names.AMBIGUOUS) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot merge %s with the files before it: `%s` has several spellings that differ"
                + " only in case, and none matches exactly.",
            file, field.getName());
      }
      path.add(field.getName());
      if (positions[i] == Names.ABSENT) {
        result.add(sometimesAbsent(field));
      } else {
        matched.set(positions[i]);
        result.add(merge(field, right.get(positions[i])));
      }
      path.removeLast();
    }
    for (int i = matched.nextClearBit(0); i < right.size(); i = matched.nextClearBit(i + 1)) {
      result.add(sometimesAbsent(right.get(i)));
    }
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
      ArrowType wider = widerNumber(a, b);
      return wider == null ? conflict(a, b) : Fields.withType(a, wider, List.of());
    }
    if (Kind.of(a) != Kind.of(b) || !(Kind.of(a).isNested() || Conversions.isPossible(b, a))) {
      return conflict(a, b);
    }
    boolean same = a.getType().equals(b.getType());
    List<Field> aParts = Conversions.parts(a);
    List<Field> bParts = Conversions.parts(b);
    return switch (Kind.of(a)) {
      case STRUCT -> Fields.withType(a, a.getType(), byName(aParts, bParts));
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
      case UNION -> conflict(a, b);
      default ->
          Temporals.ticks(b.getType()) > Temporals.ticks(a.getType())
              ? Fields.withType(a, b.getType(), List.of())
              : a;
    };
  }

  /// A `BIGINT` beside a float becomes a `DOUBLE`. The rare value that would be rounded by that is
  /// reported when it is read. Null if no decimal is wide enough.
  private static @Nullable ArrowType widerNumber(Field a, Field b) {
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
    return precision > 76
        ? null
        : new ArrowType.Decimal(precision, scale, precision <= 38 ? 128 : 256);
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

  /// Notes the first conflict in this place, and returns the field that stands.
  private Field conflict(Field a, Field b) {
    conflicts.computeIfAbsent(
        List.copyOf(path),
        _ ->
            Condition.CANNOT_MERGE_SCHEMAS.error(
                "Column `%s` has %s in %s, but %s in %s.",
                String.join(".", path),
                Fields.describe(a),
                firstFileOfColumn.getOrDefault(Names.fold(path.getFirst()), file),
                Fields.describe(b),
                file));
    return a;
  }
}
