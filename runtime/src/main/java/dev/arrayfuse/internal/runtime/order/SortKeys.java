package dev.arrayfuse.internal.runtime.order;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.DecimalWords;
import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Strings;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/// The keys of some rows, in Spark's order. It is for one thread.
public final class SortKeys {
  /// One key.
  ///
  /// @param words a `long` for each row. Of two values, the one with the lesser word is the lesser.
  /// @param isExact whether values with equal words are equal
  private record Key(
      Top.Key order, DataType type, View view, InputBuffer validity, long words, boolean isExact) {
    long word(int row) {
      return Native.getLong(words + 8L * row);
    }

    Object value(int row) {
      return Objects.requireNonNull(Boxed.get(view, type, row));
    }
  }

  private final Key[] keys;

  /// Reads the selected rows of a result. They are numbered from 0.
  public SortKeys(Top top, List<Column> columns, Selection rows, Workspace memory) {
    keys =
        top.keys().stream()
            .map(key -> key(key, View.of(columns.get(key.column()), rows, memory)))
            .toArray(Key[]::new);
  }

  private static Key key(Top.Key order, View view) {
    DataType type = ArrowTypes.dataType(view.shape());
    long words = view.workspace().scratch(8L * view.count());
    boolean isNarrow =
        !(type instanceof DataType.Decimal decimal)
            || decimal.precision() <= DecimalWords.LONG_DIGITS;
    IntToLongFunction word = word(view, type, isNarrow);
    for (int row = 0; row < view.count(); row++) {
      Native.putLong(words + 8L * row, word.applyAsLong(row));
    }
    return new Key(
        order,
        type,
        view,
        view.validity(),
        words,
        isNarrow && !view.shape().isText() && !Types.isNested(type));
  }

  private static IntToLongFunction word(View view, DataType type, boolean isNarrow) {
    if (type == Simple.VOID || Types.isNested(type)) {
      return _ -> 0;
    }
    if (view.shape().isText()) {
      return row -> prefix(view.strings(), row);
    }
    if (!isNarrow) {
      return row -> saturated(view.words().high(row), view.words().low(row));
    }
    InputBuffer values = view.values();
    long address = values.address();
    int width = Math.min(view.shape().width(), Long.BYTES);
    return switch (type) {
      case Simple.BOOLEAN -> row -> View.isSet(values, row) ? 1 : 0;
      case Simple.FLOAT -> row -> rank(Native.getFloat(address + 4L * row));
      case Simple.DOUBLE -> row -> rank(Native.getDouble(address + 8L * row));
      default -> row -> Column.integer(address, width, row);
    };
  }

  /// Adding 0 makes the two zeros one.
  private static long rank(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  private static long saturated(long high, long low) {
    return high == low >> 63 ? low : (high >> 63) ^ Long.MAX_VALUE;
  }

  private static long prefix(Strings strings, int row) {
    long start = strings.bytes() + Native.getInt(strings.starts() + 4L * row);
    int length = Math.min(Long.BYTES, Native.getInt(strings.lengths() + 4L * row));
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= Byte.toUnsignedLong(Native.getByte(start + i)) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return word ^ Long.MIN_VALUE;
  }

  /// Negative if the row comes before the other's, and 0 if they tie.
  public int compare(int row, SortKeys other, int otherRow) {
    for (int i = 0; i < keys.length; i++) {
      Key left = keys[i];
      Key right = other.keys[i];
      boolean isValid = View.isSet(left.validity, row);
      if (isValid != View.isSet(right.validity, otherRow)) {
        return isValid == left.order.hasNullsFirst() ? 1 : -1;
      }
      int order = isValid ? Long.compare(left.word(row), right.word(otherRow)) : 0;
      if (order == 0 && isValid && !left.isExact) {
        order = Integer.signum(Comparisons.compare(left.value(row), right.value(otherRow)));
      }
      if (order != 0) {
        return left.order.isDescending() ? -order : order;
      }
    }
    return 0;
  }
}
