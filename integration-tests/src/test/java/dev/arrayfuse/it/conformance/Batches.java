package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Converts between a [Table]'s values and Arrow, without the product's own conversions.
public final class Batches {
  private Batches() {}

  /// The table's schema in Arrow's plain layouts.
  public static Schema schema(Table table) {
    return new Schema(fields(table.columns()));
  }

  private static List<Field> fields(List<DataType.Field> fields) {
    return fields.stream().map(field -> field(field.name(), field.type())).toList();
  }

  public static Field field(String name, DataType type) {
    List<Field> children =
        switch (type) {
          case DataType.Array(DataType element) -> List.of(field("element", element));
          case DataType.Struct struct -> fields(struct.fields());
          case DataType.MapOf(DataType key, DataType value) ->
              List.of(entries(field("key", key), field("value", value)));
          default -> List.of();
        };
    return new Field(name, FieldType.nullable(arrowType(type)), children);
  }

  /// The child of a map.
  public static Field entries(Field key, Field value) {
    Field required =
        new Field(
            key.getName(),
            new FieldType(false, key.getType(), key.getDictionary()),
            key.getChildren());
    return new Field(
        "entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), List.of(required, value));
  }

  private static ArrowType arrowType(DataType type) {
    return switch (type) {
      case DataType.Array _ -> ArrowType.List.INSTANCE;
      case DataType.Struct _ -> ArrowType.Struct.INSTANCE;
      case DataType.MapOf _ -> new ArrowType.Map(false);
      case DataType.Decimal(int precision, int scale) ->
          new ArrowType.Decimal(precision, scale, 128);
      case Interval interval ->
          interval.isYearMonth()
              ? MinorType.INTERVALYEAR.getType()
              : new ArrowType.Duration(TimeUnit.MICROSECOND);
      case Simple.VOID -> ArrowType.Null.INSTANCE;
      case Simple.BOOLEAN -> ArrowType.Bool.INSTANCE;
      case Simple.FLOAT -> MinorType.FLOAT4.getType();
      case Simple.DOUBLE -> MinorType.FLOAT8.getType();
      case Simple.STRING -> ArrowType.Utf8.INSTANCE;
      case Simple.BINARY -> ArrowType.Binary.INSTANCE;
      case Simple.DATE -> MinorType.DATEDAY.getType();
      case Simple.TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
      case Simple.TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      default -> MinorType.valueOf(type.sql()).getType();
    };
  }

  /// The whole table as one batch, which the caller closes.
  public static VectorSchemaRoot build(Table table, BufferAllocator allocator) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(schema(table), allocator);
    for (int row = 0; row < table.rows().size(); row++) {
      for (int column = 0; column < table.columns().size(); column++) {
        set(batch.getVector(column), row, table.rows().get(row).get(column));
      }
    }
    batch.setRowCount(table.rows().size());
    return batch;
  }

  /// Writes a value into a leaf of any layout, or into a plain list, map or struct. Values must be
  /// written in order.
  public static void set(FieldVector vector, int index, @Nullable Object value) {
    switch (value) {
      case null -> vector.setNull(index);
      case Boolean truth -> ((BitVector) vector).setSafe(index, truth ? 1 : 0);
      case Float number when vector instanceof Float2Vector halves ->
          halves.setSafe(index, Float.floatToFloat16(number));
      case Float number -> ((Float4Vector) vector).setSafe(index, number);
      case Double number -> ((Float8Vector) vector).setSafe(index, number);
      case BigDecimal number when vector instanceof DecimalVector decimals ->
          decimals.setSafe(index, number);
      case BigDecimal number when vector instanceof Decimal256Vector decimals ->
          decimals.setSafe(index, number);
      case Number number -> setInteger(vector, index, number.longValue());
      case Text text when vector instanceof FixedSizeBinaryVector fixed ->
          fixed.setSafe(index, text.bytes());
      case Text text -> ((VariableWidthFieldVector) vector).setSafe(index, text.bytes());
      case List<?> fields when vector instanceof StructVector struct -> {
        struct.setIndexDefined(index);
        for (int i = 0; i < fields.size(); i++) {
          set(struct.getChildrenFromFields().get(i), index, fields.get(i));
        }
      }
      case List<?> elements -> {
        ListVector list = (ListVector) vector;
        int start = list.startNewValue(index);
        for (int i = 0; i < elements.size(); i++) {
          set(list.getDataVector(), start + i, elements.get(i));
        }
        list.endValue(index, elements.size());
      }
      case String text ->
          ((VarCharVector) vector).setSafe(index, text.getBytes(StandardCharsets.UTF_8));
      default -> throw new IllegalArgumentException("Not a table's value: " + value);
    }
  }

  private static void setInteger(FieldVector vector, int index, long value) {
    switch (vector) {
      case DateDayVector dates -> dates.setSafe(index, (int) value);
      case DateMilliVector dates -> dates.setSafe(index, value * Decoder.MILLIS_PER_DAY);
      case IntervalYearVector intervals -> intervals.setSafe(index, (int) value);
      case TimeStampVector times ->
          times.setSafe(
              index,
              inUnit(value, ((ArrowType.Timestamp) vector.getField().getType()).getUnit())
                  .longValueExact());
      case DurationVector durations ->
          durations.setSafe(index, inUnit(value, durations.getUnit()).longValueExact());
      default -> ((BaseIntVector) vector).setWithPossibleTruncate(index, value);
    }
  }

  public static BigDecimal inUnit(long micros, TimeUnit unit) {
    return BigDecimal.valueOf(micros).movePointRight(Decoder.digits(unit) - 6);
  }

  /// Copies a batch's rows to the heap.
  public static List<List<@Nullable Object>> rows(VectorSchemaRoot batch) {
    return Decoder.rows(batch, new MapDictionaryProvider());
  }

  /// The Spark types of a result's columns, whichever layout their lists have.
  public static List<DataType> types(Schema schema) {
    return schema.getFields().stream().map(Batches::type).toList();
  }

  private static DataType type(Field field) {
    List<DataType.Field> children =
        field.getChildren().stream()
            .map(child -> new DataType.Field(child.getName(), type(child)))
            .toList();
    return switch (field.getType()) {
      case ArrowType.Null _ -> Simple.VOID;
      case ArrowType.Bool _ -> Simple.BOOLEAN;
      case ArrowType.Int integer when integer.getIsSigned() ->
          switch (integer.getBitWidth()) {
            case Byte.SIZE -> Simple.TINYINT;
            case Short.SIZE -> Simple.SMALLINT;
            case Integer.SIZE -> Simple.INT;
            default -> Simple.BIGINT;
          };
      case ArrowType.FloatingPoint real when real.getPrecision() != FloatingPointPrecision.HALF ->
          real.getPrecision() == FloatingPointPrecision.SINGLE ? Simple.FLOAT : Simple.DOUBLE;
      case ArrowType.Utf8 _ -> Simple.STRING;
      case ArrowType.Binary _ -> Simple.BINARY;
      case ArrowType.Decimal decimal when decimal.getBitWidth() == 128 ->
          new DataType.Decimal(decimal.getPrecision(), decimal.getScale());
      case ArrowType.Date date when date.equals(MinorType.DATEDAY.getType()) -> Simple.DATE;
      case ArrowType.Timestamp time when time.getUnit() == TimeUnit.MICROSECOND ->
          time.getTimezone() == null ? Simple.TIMESTAMP_NTZ : Simple.TIMESTAMP;
      case ArrowType.Duration duration when duration.getUnit() == TimeUnit.MICROSECOND ->
          new Interval(Unit.DAY, Unit.SECOND);
      case ArrowType.Interval interval when interval.getUnit() == IntervalUnit.YEAR_MONTH ->
          new Interval(Unit.YEAR, Unit.MONTH);
      case ArrowType.Struct _ -> new DataType.Struct(children);
      case ArrowType.Map _ -> {
        List<DataType> entry = Types.children(children.getFirst().type());
        yield new DataType.MapOf(entry.getFirst(), entry.getLast());
      }
      case ArrowType.List _,
          ArrowType.LargeList _,
          ArrowType.FixedSizeList _,
          ArrowType.ListView _,
          ArrowType.LargeListView _ ->
          new DataType.Array(children.getFirst().type());
      default -> new DataType.Opaque(field.getType().toString());
    };
  }

  /// What Spark's conversion to Arrow leaves of a type: intervals lose their units, and fields that
  /// share a name are numbered.
  public static DataType throughArrow(DataType type) {
    return switch (type) {
      case Interval interval -> type(field("interval", interval));
      case DataType.Array(DataType element) -> new DataType.Array(throughArrow(element));
      case DataType.MapOf(DataType key, DataType value) ->
          new DataType.MapOf(throughArrow(key), throughArrow(value));
      case DataType.Struct(List<DataType.Field> fields) -> {
        List<String> names = fields.stream().map(DataType.Field::name).toList();
        List<DataType.Field> renamed = new ArrayList<>();
        for (DataType.Field field : fields) {
          int earlier = Collections.frequency(names.subList(0, renamed.size()), field.name());
          String suffix = Collections.frequency(names, field.name()) > 1 ? "_" + earlier : "";
          renamed.add(new DataType.Field(field.name() + suffix, throughArrow(field.type())));
        }
        yield new DataType.Struct(renamed);
      }
      default -> type;
    };
  }
}
