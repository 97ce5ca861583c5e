package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The arguments that a function takes, how they are brought to one type, and what it returns.
///
/// @param operands the last one repeats if `maximum` is greater than their number
public record Signature(
    Returns returns, List<Operand> operands, int minimum, int maximum, Unify unify) {
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  public Signature atLeast(int count) {
    return new Signature(returns, operands, count, maximum, unify);
  }

  public Signature orMore() {
    return new Signature(returns, operands, minimum, UNBOUNDED, unify);
  }

  public Signature unified(Unify rule) {
    return new Signature(returns, operands, minimum, maximum, rule);
  }

  public Operand operand(int index) {
    return operands.get(Math.min(index, operands.size() - 1));
  }

  /// The types that a parameter accepts.
  public enum Takes implements Operand {
    ANY("any type", Simple.VOID),
    BOOLEAN("BOOLEAN", Simple.BOOLEAN),
    INT("INT", Simple.INT),
    BIGINT("BIGINT", Simple.BIGINT),
    DOUBLE("DOUBLE", Simple.DOUBLE),
    STRING("STRING", Simple.STRING),
    BINARY("BINARY", Simple.BINARY),
    STRING_OR_BINARY("STRING or BINARY", Simple.STRING),
    DATE("DATE", Simple.DATE),
    TIMESTAMP_NTZ("TIMESTAMP_NTZ", Simple.TIMESTAMP_NTZ),
    TIMESTAMP("TIMESTAMP", Simple.TIMESTAMP),
    ANY_TIMESTAMP("TIMESTAMP or TIMESTAMP_NTZ", Simple.TIMESTAMP),
    NUMBER("a number", Simple.DOUBLE),
    INTEGER("an integer", Simple.INT),
    INTEGER_OR_BOOLEAN("an integer or BOOLEAN", Simple.INT),
    INT_OR_BIGINT("INT or BIGINT", Simple.INT),
    FLOATING("FLOAT or DOUBLE", Simple.DOUBLE),
    DOUBLE_OR_DECIMAL("a number", Simple.DOUBLE),
    BIGINT_OR_DECIMAL("an integer or a DECIMAL", Simple.BIGINT),
    /// An `INT` on which the result's type depends.
    SCALE("a constant INT", Simple.INT),
    /// An integer that widens to `INT`, and not a bare `NULL`.
    POSITION("INT", Simple.INT),
    /// An array, and not a bare `NULL`.
    ARRAY("an array", new Array(Simple.VOID)),
    ARRAY_OR_NULL("an array", new Array(Simple.VOID)),
    STRING_ARRAY("an array of strings", new Array(Simple.STRING)),
    VECTOR("ARRAY<FLOAT>", new Array(Simple.FLOAT)),
    MAP("a map", new MapOf(Simple.VOID, Simple.VOID));

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // Every DataType is immutable.
    private final DataType preferred;

    Takes(String description, DataType preferred) {
      this.description = description;
      this.preferred = preferred;
    }

    @Override
    public Takes takes() {
      return this;
    }

    public String description() {
      return description;
    }

    /// What an argument of another type is cast to, if Spark casts it implicitly.
    public DataType preferred() {
      return preferred;
    }

    public boolean accepts(DataType type) {
      return switch (this) {
        case ANY -> true;
        case BOOLEAN,
            INT,
            BIGINT,
            DOUBLE,
            STRING,
            BINARY,
            DATE,
            TIMESTAMP_NTZ,
            TIMESTAMP,
            SCALE,
            POSITION,
            STRING_ARRAY,
            VECTOR ->
            type.equals(preferred);
        case STRING_OR_BINARY -> type == Simple.STRING || type == Simple.BINARY;
        case ANY_TIMESTAMP -> Types.isTimestamp(type);
        case NUMBER -> Types.isNumeric(type);
        case INTEGER -> Types.isInteger(type);
        case INTEGER_OR_BOOLEAN -> Types.isInteger(type) || type == Simple.BOOLEAN;
        case INT_OR_BIGINT -> type == Simple.INT || type == Simple.BIGINT;
        case FLOATING -> Types.isFloating(type);
        case DOUBLE_OR_DECIMAL, BIGINT_OR_DECIMAL ->
            type.equals(preferred) || type instanceof Decimal;
        case MAP -> type instanceof MapOf;
        case ARRAY, ARRAY_OR_NULL -> type instanceof Array;
      };
    }
  }

  /// Which of Spark's coercion rules brings the arguments to one type.
  public enum Unify {
    NONE,
    /// As `NONE`, and the first argument must be of a type that has an order.
    ORDERED,
    ARITHMETIC,
    /// As `ARITHMETIC`, but in `DOUBLE` unless an operand is a decimal.
    DIVISION,
    /// As `ARITHMETIC`, but narrow integers become `BIGINT`.
    INTEGRAL_DIVISION,
    COMPARISON,
    /// As `COMPARISON`; in legacy mode a boolean also meets a number.
    EQUALITY,
    /// The widest of all the types.
    WIDEST,
    /// As `WIDEST`, but strings mix with nothing else.
    WIDEST_WITHOUT_STRINGS,
    /// An array's elements and a value.
    ELEMENT
  }

  /// The result's type, from those of the arguments.
  public enum Returns {
    BOOLEAN(Simple.BOOLEAN),
    TINYINT(Simple.TINYINT),
    INT(Simple.INT),
    BIGINT(Simple.BIGINT),
    FLOAT(Simple.FLOAT),
    DOUBLE(Simple.DOUBLE),
    STRING(Simple.STRING),
    BINARY(Simple.BINARY),
    DATE(Simple.DATE),
    TIMESTAMP(Simple.TIMESTAMP),
    TIMESTAMP_NTZ(Simple.TIMESTAMP_NTZ),
    DAY_TIME(new DataType.Interval(DataType.Interval.Unit.DAY, DataType.Interval.Unit.SECOND)),
    YEAR_MONTH(new DataType.Interval(DataType.Interval.Unit.YEAR, DataType.Interval.Unit.MONTH)),
    STRING_ARRAY(new Array(Simple.STRING)),
    STRING_MAP(new MapOf(Simple.STRING, Simple.STRING)),
    FIRST,
    /// The element type of the first argument.
    ELEMENT,
    /// An array of the first argument's type.
    ARRAY,
    /// `FIRST`, or for decimals the precision and scale of a sum; likewise the next four.
    SUM,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    ROUNDED,
    /// `BIGINT`, or a decimal of scale 0.
    WHOLE,
    /// One that only the function's rule can tell.
    OTHER;

    @SuppressWarnings("ImmutableEnumChecker") // Every DataType is immutable.
    private final @Nullable DataType fixed;

    Returns() {
      this(null);
    }

    Returns(@Nullable DataType fixed) {
      this.fixed = fixed;
    }

    /// The type, if it does not depend on the arguments.
    public @Nullable DataType fixed() {
      return fixed;
    }

    /// A signature in which the operands that have a default may be left out.
    public Signature from(Operand... operands) {
      int minimum = operands.length;
      while (minimum > 0 && operands[minimum - 1].absent() != null) {
        minimum--;
      }
      return new Signature(this, List.of(operands), minimum, operands.length, Unify.NONE);
    }
  }
}
