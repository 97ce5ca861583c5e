package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.Temporals;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/// All that has been seen in the columns of one name: their type, and how their values are written.
final class CsvColumn {
  private final String name;

  /// Null if the type is to be inferred.
  private final @Nullable Kind given;

  private final Votes numbers = new Votes(Notation.NUMBER);
  private final Votes dates = new Votes(Notation.DATE);
  private Votes.@Nullable Cell withShortYear;
  private boolean hasValues;
  private boolean allBoolean = true;
  private boolean allShortYears = true;
  private boolean hasTime;

  private final Digits withPoint = new Digits();
  private final Digits withComma = new Digits();

  /// Amounts in several currencies stay text.
  private final Set<Integer> currencies = new HashSet<>();

  CsvColumn(String name, @Nullable Kind given) {
    this.name = name;
    this.given = given;
  }

  String name() {
    return name;
  }

  boolean hasValues() {
    return hasValues;
  }

  void add(Votes.Cell cell) {
    hasValues = true;
    allBoolean = allBoolean && isBoolean(cell.text());
    if (given == null ? numbers.fitAll() : given.isNumber()) {
      Votes.Readings number = numbers.add(cell);
      Optional.ofNullable(number.first()).ifPresent(withPoint::add);
      Optional.ofNullable(number.second()).ifPresent(withComma::add);
      if (number.first() == null || !number.first().equals(cell.text())) {
        cell.text().chars().filter(Notation::isCurrency).forEach(currencies::add);
      }
    }
    if (given == null ? dates.fitAll() : isTemporal(given)) {
      Votes.Readings date = dates.add(cell);
      hasTime |= (date.first() != null || date.second() != null) && cell.text().contains(":");
    }
    allShortYears = allShortYears && Notation.hasShortYear(cell.text());
    withShortYear = withShortYear == null ? cell : withShortYear;
  }

  private static boolean isBoolean(String text) {
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
  }

  private static boolean isTemporal(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /// Whether the cells show a decimal comma. Null if they show neither that nor a point.
  @Nullable Boolean hasDecimalComma() {
    return numbers.fitAll() ? numbers.isSecondWay() : null;
  }

  /// @param usualComma whether numbers that do not show it have a decimal comma, if that is known
  /// @param allowsComma false where `"1,2"` is more likely a list
  ArrowType type(ZoneId zone, @Nullable Boolean usualComma, boolean allowsComma) {
    if (!hasValues) {
      return ArrowType.Utf8.INSTANCE;
    }
    if (allBoolean) {
      return ArrowType.Bool.INSTANCE;
    }
    boolean hasComma =
        Objects.equals(numbers.isSecondWay() != null ? numbers.isSecondWay() : usualComma, true);
    if (numbers.fitAll() && currencies.size() < 2 && (allowsComma || !hasComma)) {
      return (hasComma ? withComma : withPoint).type();
    }
    if (dates.fitAll() || allShortYears) {
      return hasTime ? Temporals.timestampIn(zone) : new ArrowType.Date(DateUnit.DAY);
    }
    return ArrowType.Utf8.INSTANCE;
  }

  /// Whether the text could be one of the column's values.
  boolean takes(String text) {
    Notation notation = numbers.fitAll() ? Notation.NUMBER : Notation.DATE;
    return allBoolean
        ? isBoolean(text)
        : notation.standard(text, false) != null || notation.standard(text, true) != null;
  }

  /// Turns cells into the standard text of that kind. It throws if they can be read in two ways.
  ///
  /// @param usualComma whether numbers that do not show it have a decimal comma, if that is known
  UnaryOperator<String> standardizer(Kind kind, @Nullable Boolean usualComma) {
    if (kind.isNumber()) {
      Votes.Cell doubtful = numbers.doubtful();
      Boolean hasComma = numbers.isSecondWay() != null ? numbers.isSecondWay() : usualComma;
      if (hasComma == null && doubtful != null) {
        throw ambiguous(
            doubtful,
            "may have a fraction or a separator of thousands. Save numbers with no such separator");
      }
      return standardizer(Notation.NUMBER, Objects.equals(hasComma, true));
    }
    if (isTemporal(kind)) {
      Votes.Cell doubtful = dates.doubtful();
      if (allShortYears && withShortYear != null) {
        throw ambiguous(withShortYear, "does not say its century. Save dates as in 2024-01-31");
      }
      if (dates.isSecondWay() == null && doubtful != null) {
        throw ambiguous(
            doubtful, "may have its day or its month first. Save dates as in 2024-01-31");
      }
      return standardizer(Notation.DATE, Objects.equals(dates.isSecondWay(), true));
    }
    return kind == Kind.STRING ? UnaryOperator.identity() : String::strip;
  }

  private static UnaryOperator<String> standardizer(Notation notation, boolean isSecondWay) {
    return cell -> {
      String text = cell.strip();
      String standard = notation.standard(text, isSecondWay);
      if (standard == null && notation.standard(text, !isSecondWay) != null) {
        throw new MisfitException("it is not written as the column's other values are");
      }
      return Objects.requireNonNullElse(standard, text);
    };
  }

  private RuntimeException ambiguous(Votes.Cell cell, String why) {
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "%s, line %d, column `%s`: \"%s\" %s, or give the column the type STRING in a schema.",
        cell.file(), cell.line(), name, Text.cut(cell.text(), 60), why);
  }
}
