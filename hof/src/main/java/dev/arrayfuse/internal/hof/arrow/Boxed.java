package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.backend.InputBuffer;
import dev.arrayfuse.internal.hof.memory.Native;
import dev.arrayfuse.internal.hof.memory.Workspace;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Columns to and from the Java objects that the reference evaluator and parameters use.
public final class Boxed {
  private Boxed() {}

  /// Whether [#get] can read values of that type.
  public static boolean isReadable(DataType type) {
    return switch (type) {
      case DataType.Array(DataType element) -> isReadable(element);
      case Simple.VOID, Simple.BOOLEAN, Simple.FLOAT, Simple.DOUBLE -> true;
      case Simple.TINYINT, Simple.SMALLINT, Simple.INT, Simple.BIGINT -> true;
      default -> false;
    };
  }

  /// Whether [#column] can write values of that type.
  public static boolean isWritable(DataType type) {
    return type instanceof DataType.Array(DataType element)
        ? isWritable(element)
        : type == Simple.STRING || type instanceof DataType.Decimal || isReadable(type);
  }

  /// The value at a position of the view, whose type is `type`.
  public static @Nullable Object get(View view, DataType type, int position) {
    if (type == Simple.VOID || !(view.validity().isAllValid() || bit(view.validity(), position))) {
      return null;
    }
    long at = position;
    if (type instanceof DataType.Array(DataType element)) {
      int start = Native.getInt(view.ranges().starts() + 4 * at);
      @Nullable Object[] elements = new Object[Native.getInt(view.ranges().lengths() + 4 * at)];
      for (int i = 0; i < elements.length; i++) {
        elements[i] = get(view.child(0), element, start + i);
      }
      return Arrays.asList(elements);
    }
    long values = view.values().address();
    return switch (type) {
      case Simple.BOOLEAN -> bit(view.values(), position);
      case Simple.TINYINT -> Native.getByte(values + at);
      case Simple.SMALLINT -> Native.getShort(values + 2 * at);
      case Simple.INT -> Native.getInt(values + 4 * at);
      case Simple.BIGINT -> Native.getLong(values + 8 * at);
      case Simple.FLOAT -> Native.getFloat(values + 4 * at);
      case Simple.DOUBLE -> Native.getDouble(values + 8 * at);
      default -> throw new IllegalArgumentException("cannot read " + type.sql());
    };
  }

  private static boolean bit(InputBuffer bits, int position) {
    return Native.getBit(bits.address(), (long) bits.bitOffset() + position);
  }

  /// A column of the values.
  ///
  /// @param shape that of the field that [ArrowTypes#field] gives for the values' type
  public static Column column(
      Shape shape, List<? extends @Nullable Object> values, Workspace workspace) {
    int count = values.size();
    if (shape.kind() == Shape.Kind.NULL) {
      return new Column(shape, count, List.of(), List.of());
    }
    List<ArrowBuf> buffers = new ArrayList<>(List.of(Columns.bitmap(count, workspace)));
    long validity = buffers.getFirst().memoryAddress();
    for (int i = 0; i < count; i++) {
      Native.putBit(validity, i, values.get(i) != null);
    }
    List<Column> children = List.of();
    switch (shape.kind()) {
      case BITS -> buffers.add(booleans(values, workspace));
      case FIXED -> buffers.add(numbers(values, shape.width(), workspace));
      case BYTES -> strings(values, buffers, workspace);
      case LIST -> {
        List<@Nullable Object> elements = new ArrayList<>();
        long lengths = workspace.scratch(4L * count);
        for (int i = 0; i < count; i++) {
          List<?> list = values.get(i) instanceof List<?> own ? own : List.of();
          Native.putInt(lengths + 4L * i, list.size());
          elements.addAll(list);
        }
        buffers.add(Columns.offsets(lengths, count, workspace));
        children = List.of(column(shape.child(0), elements, workspace));
      }
      default -> throw new IllegalArgumentException("cannot write " + shape.field());
    }
    return new Column(shape, count, buffers, children);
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
      String text = values.get(i) instanceof String own ? own : "";
      encoded[i] = text.getBytes(StandardCharsets.UTF_8);
      Native.putInt(lengths + 4L * i, encoded[i].length);
    }
    ArrowBuf offsets = Columns.offsets(lengths, count, workspace);
    ArrowBuf bytes = workspace.allocate(offsets.getInt(4L * count));
    long at = bytes.memoryAddress();
    for (byte[] text : encoded) {
      MemorySegment.copy(text, 0, Native.ALL, ValueLayout.JAVA_BYTE, at, text.length);
      at += text.length;
    }
    buffers.add(offsets);
    buffers.add(bytes);
  }
}
