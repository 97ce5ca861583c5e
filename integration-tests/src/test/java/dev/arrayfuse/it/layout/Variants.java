package dev.arrayfuse.it.layout;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.it.conformance.Batches;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// The other Arrow types that hold some values of a Spark type without children.
final class Variants {
  private Variants() {}

  static Field field(String name, DataType type, List<?> values, Encoding encoding) {
    ArrowType plain = Batches.field(name, type).getType();
    List<?> present = values.stream().filter(Objects::nonNull).toList();
    ArrowType variant =
        switch (encoding) {
          case LARGE_LIST ->
              text(plain, ArrowType.LargeUtf8.INSTANCE, ArrowType.LargeBinary.INSTANCE);
          case LIST_VIEW, LARGE_LIST_VIEW ->
              text(plain, ArrowType.Utf8View.INSTANCE, ArrowType.BinaryView.INSTANCE);
          case FIXED_SIZE_LIST -> plain instanceof ArrowType.Binary ? fixedSize(present) : plain;
          case NARROW -> narrow(plain, present);
          case WIDE -> wide(plain, present);
          default -> plain;
        };
    return Field.nullable(name, variant);
  }

  private static ArrowType text(ArrowType plain, ArrowType string, ArrowType binary) {
    return plain instanceof ArrowType.Utf8
        ? string
        : plain instanceof ArrowType.Binary ? binary : plain;
  }

  private static ArrowType fixedSize(List<?> values) {
    List<Integer> sizes =
        values.stream().map(value -> ((Text) value).bytes().length).distinct().toList();
    return sizes.size() == 1 && sizes.getFirst() > 0
        ? new ArrowType.FixedSizeBinary(sizes.getFirst())
        : ArrowType.Binary.INSTANCE;
  }

  private static ArrowType narrow(ArrowType plain, List<?> values) {
    return switch (plain) {
      case ArrowType.FloatingPoint real
          when real.getPrecision() == FloatingPointPrecision.SINGLE
              && values.stream()
                  .allMatch(v -> v.equals(Float.float16ToFloat(Float.floatToFloat16((Float) v)))) ->
          MinorType.FLOAT2.getType();
      case ArrowType.Int integer
          when integer.getBitWidth() > 8
              && values.stream()
                  .allMatch(v -> ((Number) v).longValue() >>> (integer.getBitWidth() / 2) == 0) ->
          new ArrowType.Int(integer.getBitWidth() / 2, false);
      case ArrowType.Decimal decimal
          when decimal.getPrecision() == 20
              && decimal.getScale() == 0
              && values.stream()
                  .allMatch(v -> ((BigDecimal) v).toBigInteger().shiftRight(64).signum() == 0) ->
          new ArrowType.Int(64, false);
      default -> inUnit(plain, values, List.of(TimeUnit.SECOND, TimeUnit.MILLISECOND));
    };
  }

  private static ArrowType wide(ArrowType plain, List<?> values) {
    return switch (plain) {
      case ArrowType.Decimal decimal ->
          new ArrowType.Decimal(decimal.getPrecision(), decimal.getScale(), 256);
      case ArrowType.Date _ -> MinorType.DATEMILLI.getType();
      default -> inUnit(plain, values, List.of(TimeUnit.NANOSECOND));
    };
  }

  /// A timestamp or a duration in the first of the units that holds the values.
  private static ArrowType inUnit(ArrowType plain, List<?> values, List<TimeUnit> units) {
    if (plain instanceof ArrowType.Timestamp || plain instanceof ArrowType.Duration) {
      for (TimeUnit unit : units) {
        if (values.stream()
            .map(value -> Batches.inUnit(((Number) value).longValue(), unit))
            .allMatch(value -> value.compareTo(BigDecimal.valueOf(value.longValue())) == 0)) {
          return plain instanceof ArrowType.Timestamp time
              ? new ArrowType.Timestamp(unit, time.getTimezone())
              : new ArrowType.Duration(unit);
        }
      }
    }
    return plain;
  }
}
