package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt2Vector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/// Reads values in any encoding through Arrow's own accessors, as a [Table] has them.
public final class Decoder {
  static final long MILLIS_PER_DAY = 86_400_000;

  private Decoder() {}

  public static List<List<Object>> rows(VectorSchemaRoot batch, DictionaryProvider dictionaries) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.getRowCount(); row++) {
      List<Object> values = new ArrayList<>();
      for (FieldVector vector : batch.getFieldVectors()) {
        values.add(value(vector, row, dictionaries));
      }
      rows.add(values);
    }
    return rows;
  }

  private static Object value(FieldVector vector, int at, DictionaryProvider dictionaries) {
    if (vector instanceof RunEndEncodedVector runs) {
      return value(runs.getValuesVector(), runs.getPhysicalIndex(at), dictionaries);
    }
    if (vector.isNull(at)) {
      return null;
    }
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null) {
      int index = (int) ((BaseIntVector) vector).getValueAsLong(at);
      return value(dictionaries.lookup(encoding.getId()).getVector(), index, dictionaries);
    }
    return switch (vector) {
      case ListViewVector list ->
          elements(
              list,
              list.getOffsetBuffer().getInt(4L * at),
              list.getSizeBuffer().getInt(4L * at),
              dictionaries);
      case LargeListViewVector list ->
          elements(
              list,
              list.getOffsetBuffer().getLong(8L * at),
              list.getSizeBuffer().getLong(8L * at),
              dictionaries);
      case LargeListVector list ->
          elements(
              list,
              list.getElementStartIndex(at),
              list.getElementEndIndex(at) - list.getElementStartIndex(at),
              dictionaries);
      case BaseListVector list ->
          elements(
              list,
              list.getElementStartIndex(at),
              list.getElementEndIndex(at) - list.getElementStartIndex(at),
              dictionaries);
      case UInt1Vector numbers -> (short) numbers.getValueAsLong(at);
      case UInt2Vector numbers -> (int) numbers.getValueAsLong(at);
      case UInt4Vector numbers -> numbers.getValueAsLong(at);
      case Float2Vector halves -> Float.float16ToFloat(halves.get(at));
      case UInt8Vector numbers -> new BigDecimal(numbers.getObjectNoOverflow(at));
      case StructVector struct ->
          struct.getChildrenFromFields().stream()
              .map(field -> value(field, at, dictionaries))
              .toList();
      case VariableWidthFieldVector strings -> Text.wrap(strings.get(at));
      case FixedSizeBinaryVector binaries -> Text.wrap(binaries.get(at));
      case DateMilliVector dates when dates.get(at) % MILLIS_PER_DAY == 0 ->
          (int) (dates.get(at) / MILLIS_PER_DAY);
      case IntervalYearVector intervals -> intervals.get(at);
      case TimeStampVector times ->
          micros(times.get(at), ((ArrowType.Timestamp) times.getField().getType()).getUnit());
      case DurationVector durations ->
          micros(DurationVector.get(durations.getDataBuffer(), at), durations.getUnit());
      default -> vector.getObject(at);
    };
  }

  /// A `Long`, unless that would lose something of a column that passed through.
  private static Object micros(long value, TimeUnit unit) {
    BigDecimal micros = BigDecimal.valueOf(value).movePointRight(6 - digits(unit));
    return micros.compareTo(BigDecimal.valueOf(micros.longValue())) == 0
        ? (Object) micros.longValue()
        : micros;
  }

  /// The digits of a second that the unit has.
  static int digits(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 0;
      case MILLISECOND -> 3;
      case MICROSECOND -> 6;
      case NANOSECOND -> 9;
    };
  }

  private static List<Object> elements(
      FieldVector list, long start, long size, DictionaryProvider dictionaries) {
    List<Object> elements = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      elements.add(value(list.getChildrenFromFields().getFirst(), (int) start + i, dictionaries));
    }
    return elements;
  }
}
