package dev.arrayfuse.internal.expr;

import java.util.List;
import java.util.stream.Collectors;

/// A Spark SQL type. Every value, element, field and map value may be null.
public sealed interface DataType {
  /// The type as Spark's `DataType.sql` writes it.
  String sql();

  /// The types without parameters.
  enum Simple implements DataType {
    /// The type of a bare `NULL`.
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ;

    @Override
    public String sql() {
      return name();
    }
  }

  record Decimal(int precision, int scale) implements DataType {
    @Override
    public String sql() {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
  }

  /// A time of day, with `precision` digits of a second.
  record Time(int precision) implements DataType {
    @Override
    public String sql() {
      return "TIME(" + precision + ")";
    }
  }

  /// A year-month or a day-time interval.
  record Interval(Unit start, Unit end) implements DataType {
    public enum Unit {
      YEAR,
      MONTH,
      DAY,
      HOUR,
      MINUTE,
      SECOND
    }

    /// The type with the fields of both, which are of one kind.
    public Interval union(Interval other) {
      return new Interval(
          start.compareTo(other.start) < 0 ? start : other.start,
          end.compareTo(other.end) > 0 ? end : other.end);
    }

    public boolean isYearMonth() {
      return start == Unit.YEAR || start == Unit.MONTH;
    }

    @Override
    public String sql() {
      return "INTERVAL " + start + (start == end ? "" : " TO " + end);
    }
  }

  record Array(DataType element) implements DataType {
    @Override
    public String sql() {
      return "ARRAY<" + element.sql() + ">";
    }
  }

  record MapOf(DataType key, DataType value) implements DataType {
    @Override
    public String sql() {
      return "MAP<" + key.sql() + ", " + value.sql() + ">";
    }
  }

  record Struct(List<Field> fields) implements DataType {
    public Struct {
      fields = List.copyOf(fields);
    }

    @Override
    public String sql() {
      return fields.stream()
          .map(field -> field.quotedName() + ": " + field.type().sql())
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }
  }

  /// An Arrow type that Spark has no equal of. Such a column can only pass through.
  record Opaque(String sql) implements DataType {}

  /// A column, a parameter or a field of a struct.
  record Field(String name, DataType type) {
    /// The name as DDL must spell it.
    public String quotedName() {
      return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
    }
  }
}
