package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Strings;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Columns to and from the boxed values that [dev.arrayfuse.internal.expr.Expr.Literal] documents.
public final class Boxed {
  private Boxed() {}

  /// The value at a position of the view, whose type is `type`.
  public static @Nullable Object get(View view, DataType type, int position) {
    if (type == Simple.VOID || !View.isSet(view.validity(), position)) {
      return null;
    }
    return switch (type) {
      case DataType.Array(DataType element) -> list(view, element, position);
      case DataType.MapOf map -> list(view, Types.entries(map).element(), position);
      case DataType.Struct(List<DataType.Field> fields) -> {
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = get(view.child(i), fields.get(i).type(), position);
        }
        yield Arrays.asList(values);
      }
      case Simple.STRING, Simple.BINARY -> text(view.strings(), position);
      case DataType.Decimal(_, int scale) ->
          decimal(view.words().high(position), view.words().low(position), scale);
      case Simple.BOOLEAN -> View.isSet(view.values(), position);
      default -> number(view.values().address(), type, position);
    };
  }

  private static List<@Nullable Object> list(View view, DataType element, long at) {
    int start = Native.getInt(view.ranges().starts() + 4 * at);
    @Nullable Object[] elements = new Object[Native.getInt(view.ranges().lengths() + 4 * at)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = get(view.child(0), element, start + i);
    }
    return Arrays.asList(elements);
  }

  private static Text text(Strings strings, long at) {
    long address = strings.bytes() + Native.getInt(strings.starts() + 4 * at);
    return Text.wrap(Bytes.read(address, Native.getInt(strings.lengths() + 4 * at)));
  }

  /// The decimal whose unscaled value has those halves.
  public static BigDecimal decimal(long high, long low, int scale) {
    return high == low >> 63
        ? BigDecimal.valueOf(low, scale)
        : new BigDecimal(
            new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array()), scale);
  }

  private static Object number(long values, DataType type, long at) {
    return switch (type) {
      case Simple.TINYINT -> Native.getByte(values + at);
      case Simple.SMALLINT -> Native.getShort(values + 2 * at);
      case Simple.INT, Simple.DATE -> Native.getInt(values + 4 * at);
      case Simple.BIGINT, Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> Native.getLong(values + 8 * at);
      case Simple.FLOAT -> Native.getFloat(values + 4 * at);
      case Simple.DOUBLE -> Native.getDouble(values + 8 * at);
      case DataType.Interval interval ->
          number(values, interval.isYearMonth() ? Simple.INT : Simple.BIGINT, at);
      default -> throw new IllegalArgumentException("cannot read " + type.sql());
    };
  }

  /// A column of the values.
  ///
  /// @param shape that of the field that [ArrowTypes#field] gives for the values' type
  public static Column column(
      Shape shape, List<? extends @Nullable Object> values, Workspace workspace) {
    int count = values.size();
    if (shape.layout() == Layout.NULL) {
      return new Column(shape, count, List.of(), List.of());
    }
    List<ArrowBuf> buffers = new ArrayList<>(List.of(Columns.bitmap(count, workspace)));
    long validity = buffers.getFirst().memoryAddress();
    for (int i = 0; i < count; i++) {
      Native.putBit(validity, i, values.get(i) != null);
    }
    List<Column> children = new ArrayList<>();
    switch (shape.layout()) {
      case BITS -> buffers.add(booleans(values, workspace));
      case FIXED -> buffers.add(numbers(values, shape.width(), workspace));
      case BYTES -> strings(values, buffers, workspace);
      case LIST -> {
        children.add(column(shape.child(0), elements(values, buffers, workspace), workspace));
      }
      case STRUCT -> {
        for (int field = 0; field < shape.children().size(); field++) {
          List<@Nullable Object> own = new ArrayList<>(count);
          for (Object struct : values) {
            own.add(struct == null ? null : ((List<?>) struct).get(field));
          }
          children.add(column(shape.child(field), own, workspace));
        }
      }
      default -> throw new IllegalArgumentException("cannot write " + shape.field());
    }
    return new Column(shape, count, buffers, children);
  }

  /// Adds the lists' offsets to the buffers.
  private static List<@Nullable Object> elements(
      List<? extends @Nullable Object> lists, List<ArrowBuf> buffers, Workspace workspace) {
    long lengths = workspace.scratch(4L * lists.size());
    for (int i = 0; i < lists.size(); i++) {
      Native.putInt(lengths + 4L * i, lists.get(i) instanceof List<?> list ? list.size() : 0);
    }
    buffers.add(Columns.offsets(lengths, lists.size(), workspace));
    List<@Nullable Object> elements = new ArrayList<>(buffers.getLast().getInt(4L * lists.size()));
    for (Object list : lists) {
      if (list != null) {
        elements.addAll((List<?>) list);
      }
    }
    return elements;
  }

  private static ArrowBuf booleans(List<? extends @Nullable Object> values, Workspace workspace) {
    ArrowBuf bits = Columns.bitmap(values.size(), workspace);
    for (int i = 0; i < values.size(); i++) {
      Native.putBit(bits.memoryAddress(), i, Boolean.TRUE.equals(values.get(i)));
    }
    return bits;
  }

  private static ArrowBuf numbers(
      List<? extends @Nullable Object> values, int width, Workspace workspace) {
    ArrowBuf numbers = workspace.allocate((long) values.size() * width);
    long at = numbers.memoryAddress();
    for (Object value : values) {
      switch (value) {
        case null -> Native.fill(at, width, (byte) 0);
        case Float number -> Native.putFloat(at, number);
        case Double number -> Native.putDouble(at, number);
        case BigDecimal number -> {
          BigInteger unscaled = number.unscaledValue();
          Native.putLong(at, unscaled.longValue());
          Native.putLong(at + 8, unscaled.shiftRight(64).longValue());
        }
        default -> Column.putInteger(at, width, 0, ((Number) value).longValue());
      }
      at += width;
    }
    return numbers;
  }

  private static void strings(
      List<? extends @Nullable Object> values, List<ArrowBuf> buffers, Workspace workspace) {
    int count = values.size();
    byte[][] encoded = new byte[count][];
    long lengths = workspace.scratch(4L * count);
    for (int i = 0; i < count; i++) {
      Object text = values.get(i);
      encoded[i] = text == null ? new byte[0] : ((Text) text).bytes();
      Native.putInt(lengths + 4L * i, encoded[i].length);
    }
    ArrowBuf offsets = Columns.offsets(lengths, count, workspace);
    ArrowBuf bytes = workspace.allocate(offsets.getInt(4L * count));
    long at = bytes.memoryAddress();
    for (byte[] text : encoded) {
      Bytes.write(text, at);
      at += text.length;
    }
    buffers.add(offsets);
    buffers.add(bytes);
  }
}
