package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.parity.random.Table.Column;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// Makes one random [Table]. Its sizes cluster around those of vectors, bitmap words and tiles.
final class Tables {
  /// A column with a row longer than this is looped over only outside lambdas.
  static final int LONGEST_SHORT_ROW = 20;

  private enum Shape {
    /// A few dozen ragged rows.
    RAGGED,
    /// About a tile of rows, each nearly empty.
    MANY_ROWS,
    /// A few rows, some as long as a bitmap word, a work-group or a tile.
    LONG_ROWS,
    /// Rows of one length, as embeddings have.
    EVEN
  }

  /// The common types come twice.
  private static final List<DataType> ELEMENTS =
      List.of(
          Simple.BOOLEAN,
          Simple.TINYINT,
          Simple.SMALLINT,
          Simple.INT,
          Simple.INT,
          Simple.BIGINT,
          Simple.BIGINT,
          Simple.FLOAT,
          Simple.DOUBLE,
          Simple.DOUBLE);

  private final Dice dice;
  private final List<Temper> tempers;
  private final Shape shape;
  private final int rows;
  private final int nullPercent;
  private final List<Column> columns = new ArrayList<>();

  Tables(Dice dice, List<Temper> tempers) {
    this.dice = dice;
    this.tempers = tempers;
    shape = dice.percent(35) ? Shape.RAGGED : dice.among(List.of(Shape.values()));
    rows =
        switch (shape) {
          case RAGGED, EVEN -> dice.number(7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 130);
          case MANY_ROWS -> dice.number(255, 257, 511, 1025, 4095, 4096, 4097, 4200);
          case LONG_ROWS -> dice.number(1, 2, 3, 5, 9);
        };
    nullPercent = dice.number(0, 0, 0, 1, 3, 10, 10, 30);
  }

  Table table(boolean wide) {
    DataType main = dice.among(ELEMENTS);
    add(Simple.INT, false);
    add(main, false);
    for (int i = 0; i < 3; i++) {
      add(dice.among(ELEMENTS), false);
    }
    add(RandomTypes.arrayOf(main), true);
    add(RandomTypes.arrayOf(main), false);
    for (int left = dice.between(1, 2); left > 0; left--) {
      add(RandomTypes.arrayOf(dice.among(ELEMENTS)), dice.percent(50));
    }
    if (dice.percent(60)) {
      DataType nested =
          RandomTypes.arrayOf(RandomTypes.arrayOf(dice.percent(50) ? main : dice.among(ELEMENTS)));
      add(dice.percent(15) ? RandomTypes.arrayOf(nested) : nested, dice.percent(30));
    }
    if (wide) {
      addWideColumns();
    }
    return new Table(List.copyOf(columns), rows, dice.percent(60));
  }

  private void addWideColumns() {
    for (DataType type :
        List.of(
            Simple.STRING,
            dice.among(RandomTypes.DECIMALS),
            dice.among(RandomTypes.ALL_SCALARS),
            RandomTypes.drawStruct(dice, 2))) {
      add(type, false);
      add(RandomTypes.arrayOf(type), dice.percent(30));
    }
    DataType map = RandomTypes.drawMap(dice, 2);
    add(map, false);
    add(dice.percent(50) ? map : RandomTypes.drawMap(dice, 1), false);
    add(RandomTypes.arrayOf(RandomTypes.draw(dice, 2)), false);
  }

  private void add(DataType type, boolean mayBeLong) {
    int evenLength = dice.number(1, 2, 4, 8, 16, 17);
    IntSupplier lengths =
        switch (shape) {
          case MANY_ROWS -> () -> dice.between(0, 3);
          case EVEN -> () -> evenLength;
          case RAGGED -> this::shortLength;
          case LONG_ROWS -> mayBeLong ? this::longLength : this::shortLength;
        };
    boolean zeros = Types.isFloating(Types.leaf(type)) && dice.percent(20);
    Filling filling =
        new Filling(zeros ? Temper.ZEROS : dice.among(tempers), levelNulls(), levelNulls());
    List<@Nullable Object> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      values.add(value(type, filling, lengths));
    }
    // Such as `aad7`, for an array of arrays of doubles.
    DataType scalar = Types.leaf(type);
    String letter =
        scalar == Simple.BIGINT ? "l" : scalar.sql().substring(0, 1).toLowerCase(Locale.ROOT);
    columns.add(
        new Column("a".repeat(RandomTypes.nesting(type)) + letter + columns.size(), type, values));
  }

  private record Filling(Temper temper, int nullListPercent, int nullScalarPercent) {}

  /// Null-free levels have paths of their own, so they occur beside levels with nulls too.
  private int levelNulls() {
    return dice.percent(25) ? 0 : nullPercent;
  }

  private @Nullable Object value(DataType type, Filling filling, IntSupplier lengths) {
    if (RandomTypes.ALL_SCALARS.contains(type)) {
      return dice.percent(filling.nullScalarPercent())
          ? null
          : Values.scalar(dice, type, filling.temper());
    }
    if (dice.percent(filling.nullListPercent())) {
      return null;
    }
    if (type instanceof DataType.Struct struct) {
      return struct.fields().stream()
          .map(field -> value(field.type(), filling, () -> dice.between(0, 3)))
          .toList();
    }
    if (type instanceof DataType.MapOf map) {
      return entries(map, filling, lengths.getAsInt());
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int left = lengths.getAsInt(); left > 0; left--) {
      elements.add(value(RandomTypes.elementOf(type), filling, () -> dice.between(0, 3)));
    }
    return elements;
  }

  private List<Object> entries(DataType.MapOf type, Filling filling, int most) {
    List<Object> entries = new ArrayList<>();
    Set<Object> keys = new HashSet<>();
    for (int left = most; left > 0; left--) {
      Object key = Values.scalar(dice, type.key(), filling.temper());
      // The two zeros are one key.
      if (keys.add(
          Types.isFloating(type.key()) ? (Object) (((Number) key).doubleValue() + 0.0) : key)) {
        entries.add(Arrays.asList(key, value(type.value(), filling, () -> dice.between(0, 3))));
      }
    }
    return entries;
  }

  private int shortLength() {
    return dice.percent(85) ? dice.between(0, 5) : dice.number(7, 8, 9, 15, 16, 17);
  }

  private int longLength() {
    return switch (dice.between(0, 4)) {
      case 0 -> shortLength();
      case 1 -> dice.number(32, 64, 128, 256) + dice.between(-1, 1);
      case 2 -> dice.between(100, 1500);
      default -> dice.number(512, 1024, 2048, 4096, 4096) + dice.between(-1, 1);
    };
  }
}
