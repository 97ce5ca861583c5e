package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.DecimalWords;
import dev.arrayfuse.internal.columnar.DeclaredType;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Arrow's types to Spark's and back.
public final class ArrowTypes {
  /// The type of a dictionary-encoded column whose dictionary was not given.
  private static final DataType UNKNOWN_DICTIONARY =
      new DataType.Opaque("DICTIONARY (compile with a DictionaryProvider to read it)");

  private ArrowTypes() {}

  /// The columns as expressions see them.
  public static List<DataType.Field> columns(
      Schema schema, @Nullable DictionaryProvider dictionaries) {
    return fields(schema.getFields().stream().map(field -> Shape.of(field, dictionaries)).toList());
  }

  public static Schema schema(List<DataType.Field> columns) {
    return new Schema(columns.stream().map(column -> field(column.name(), column.type())).toList());
  }

  /// A nullable field, laid out as Spark itself would write that type.
  public static Field field(String name, DataType type) {
    return field(name, type, ZoneOffset.UTC);
  }

  /// The same, with each `TIMESTAMP` marked with that zone.
  public static Field field(String name, DataType type, ZoneId zone) {
    return switch (type) {
      case Simple simple -> Field.nullable(name, arrowType(simple, zone));
      case DataType.Decimal(int precision, int scale) ->
          Field.nullable(name, new ArrowType.Decimal(precision, scale, 128));
      case DataType.Time _ -> Field.nullable(name, new ArrowType.Time(TimeUnit.NANOSECOND, 64));
      case DataType.Interval interval -> {
        ArrowType stored =
            interval.isYearMonth()
                ? new ArrowType.Interval(IntervalUnit.YEAR_MONTH)
                : new ArrowType.Duration(TimeUnit.MICROSECOND);
        yield DeclaredType.declare(Field.nullable(name, stored), interval.sql());
      }
      case DataType.Array(DataType element) ->
          parent(name, ArrowType.List.INSTANCE, List.of(field("element", element, zone)));
      case DataType.Struct struct ->
          parent(name, ArrowType.Struct.INSTANCE, fieldsOf(struct.fields(), zone));
      case DataType.MapOf(DataType key, DataType value) -> {
        List<Field> entry = List.of(required(field("key", key, zone)), field("value", value, zone));
        Field entries = required(parent("entries", ArrowType.Struct.INSTANCE, entry));
        yield parent(name, new ArrowType.Map(false), List.of(entries));
      }
      case DataType.Opaque(String sql) when sql.startsWith(DeclaredType.COLLATED_STRING) ->
          DeclaredType.declare(Field.nullable(name, ArrowType.Utf8.INSTANCE), sql);
      case DataType.Opaque opaque ->
          throw new IllegalArgumentException(opaque.sql() + " has no Arrow type of its own");
    };
  }

  /// An Arrow vector keeps only one child of each name, so those that repeat are numbered, as Spark
  /// numbers them.
  private static List<Field> fieldsOf(List<DataType.Field> fields, ZoneId zone) {
    List<String> names = fields.stream().map(DataType.Field::name).toList();
    Set<String> taken = new HashSet<>();
    Set<String> repeated =
        names.stream().filter(name -> !taken.add(name)).collect(Collectors.toSet());
    Map<String, Integer> uses = new HashMap<>();
    List<Field> children = new ArrayList<>();
    for (DataType.Field field : fields) {
      String name = field.name();
      if (repeated.contains(name)) {
        do {
          name = field.name() + "_" + (uses.merge(field.name(), 1, Integer::sum) - 1);
        } while (!taken.add(name));
      }
      children.add(field(name, field.type(), zone));
    }
    return children;
  }

  /// Arrow knows the regions, and offsets in whole minutes.
  private static String zoneName(ZoneId zone) {
    if (zone.normalized() instanceof ZoneOffset offset) {
      return offset.getTotalSeconds() == 0 || offset.getTotalSeconds() % 60 != 0
          ? "UTC"
          : offset.getId();
    }
    return zone.getId();
  }

  private static Field parent(String name, ArrowType type, List<Field> children) {
    return new Field(name, FieldType.nullable(type), children);
  }

  private static Field required(Field field) {
    FieldType type = new FieldType(false, field.getType(), null, field.getMetadata());
    return new Field(field.getName(), type, field.getChildren());
  }

  private static ArrowType arrowType(Simple type, ZoneId zone) {
    return switch (type) {
      case VOID -> ArrowType.Null.INSTANCE;
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case TINYINT -> new ArrowType.Int(8, true);
      case SMALLINT -> new ArrowType.Int(16, true);
      case INT -> new ArrowType.Int(32, true);
      case BIGINT -> new ArrowType.Int(64, true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case STRING -> ArrowType.Utf8.INSTANCE;
      case BINARY -> ArrowType.Binary.INSTANCE;
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, zoneName(zone));
      case TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
    };
  }

  public static DataType dataType(Shape shape) {
    DataType stored = storedType(shape);
    String declared = DeclaredType.of(shape.field());
    if (stored instanceof DataType.Interval interval) {
      return withUnits(interval, declared);
    }
    // Collations, variants and shapes mean more than their bytes say.
    boolean isOpaque = !declared.isEmpty() && !declared.startsWith(DeclaredType.INTERVAL);
    return isOpaque ? new DataType.Opaque(declared) : stored;
  }

  /// The interval of the same kind that is declared, if one is.
  private static DataType withUnits(DataType.Interval widest, String declared) {
    for (Unit start : EnumSet.range(widest.start(), widest.end())) {
      for (Unit end : EnumSet.range(start, widest.end())) {
        DataType.Interval interval = new DataType.Interval(start, end);
        if (interval.sql().equals(declared)) {
          return interval;
        }
      }
    }
    return widest;
  }

  private static DataType storedType(Shape encoded) {
    Shape shape = encoded.decoded();
    if (shape.isDictionaryEncoded()) {
      return UNKNOWN_DICTIONARY;
    }
    ArrowType type = shape.type();
    return switch (type.getTypeID()) {
      case Null -> Simple.VOID;
      case Bool -> Simple.BOOLEAN;
      case Int -> integer((ArrowType.Int) type);
      case FloatingPoint -> shape.width() == 8 ? Simple.DOUBLE : Simple.FLOAT;
      case Utf8, LargeUtf8, Utf8View -> Simple.STRING;
      case Binary, LargeBinary, BinaryView, FixedSizeBinary -> Simple.BINARY;
      case Decimal -> decimal((ArrowType.Decimal) type);
      case Date -> Simple.DATE;
      case Timestamp ->
          Shape.hasZone((ArrowType.Timestamp) type) ? Simple.TIMESTAMP : Simple.TIMESTAMP_NTZ;
      case List, LargeList, ListView, LargeListView, FixedSizeList ->
          new DataType.Array(dataType(shape.child(0)));
      case Struct -> new DataType.Struct(fields(shape.children()));
      case Map -> {
        List<DataType.Field> entry = fields(shape.child(0).children());
        if (entry.size() != 2) {
          throw ArrowErrors.malformed(shape, "its map entries are not pairs");
        }
        yield new DataType.MapOf(entry.getFirst().type(), entry.getLast().type());
      }
      case Time -> new DataType.Time(6);
      case Duration -> new DataType.Interval(Unit.DAY, Unit.SECOND);
      case Interval ->
          ((ArrowType.Interval) type).getUnit() == IntervalUnit.YEAR_MONTH
              ? new DataType.Interval(Unit.YEAR, Unit.MONTH)
              : new DataType.Interval(Unit.DAY, Unit.SECOND);
      case Union, RunEndEncoded, NONE -> new DataType.Opaque(type.toString());
    };
  }

  private static List<DataType.Field> fields(List<Shape> shapes) {
    return shapes.stream()
        .map(shape -> new DataType.Field(String.valueOf(shape.field().getName()), dataType(shape)))
        .toList();
  }

  /// An unsigned integer takes the next wider type, as in Spark's Parquet reader.
  private static DataType integer(ArrowType.Int type) {
    return switch (type.getIsSigned() ? type.getBitWidth() : 2 * type.getBitWidth()) {
      case 8 -> Simple.TINYINT;
      case 16 -> Simple.SMALLINT;
      case 32 -> Simple.INT;
      case 64 -> Simple.BIGINT;
      default -> new DataType.Decimal(20, 0);
    };
  }

  private static DataType decimal(ArrowType.Decimal type) {
    int precision = type.getPrecision();
    return precision > 0
            && precision <= DecimalWords.MAX_PRECISION
            && type.getScale() >= 0
            && type.getScale() <= precision
        ? new DataType.Decimal(precision, type.getScale())
        : new DataType.Opaque(type.toString());
  }
}
