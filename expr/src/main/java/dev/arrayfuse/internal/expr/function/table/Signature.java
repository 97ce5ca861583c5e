package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;

/// The arguments that a function takes, how they are brought to one type, and what it returns.
///
/// A signature is plain data, so that loading the table links no lambda.
///
/// @param parameters the last one repeats if `maximum` is greater than their number
public record Signature(
    List<Takes> parameters, int minimum, int maximum, Unify unify, Returns returns) {
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  public static Signature of(Returns returns, Takes... parameters) {
    int count = parameters.length;
    return new Signature(List.of(parameters), count, count, Unify.NONE, returns);
  }

  public static Signature operator(Unify unify, Takes operands, Returns returns) {
    return new Signature(List.of(operands, operands), 2, 2, unify, returns);
  }

  public static Signature variadic(int minimum, Unify unify, Returns returns) {
    return new Signature(List.of(Takes.ANY), minimum, UNBOUNDED, unify, returns);
  }

  /// For a method whose arguments and result a [CallRule] types.
  static Signature unchecked(int count) {
    return new Signature(List.of(Takes.ANY), 0, count, Unify.NONE, Returns.FIRST);
  }

  public Signature atLeast(int count) {
    return new Signature(parameters, count, maximum, unify, returns);
  }

  public Signature unified(Unify rule) {
    return new Signature(parameters, minimum, maximum, rule, returns);
  }

  public Takes parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  /// The types that a parameter accepts.
  public enum Takes {
    ANY("any type", Simple.VOID),
    BOOLEAN("BOOLEAN", Simple.BOOLEAN),
    INT("INT", Simple.INT),
    BIGINT("BIGINT", Simple.BIGINT),
    DOUBLE("DOUBLE", Simple.DOUBLE),
    STRING("STRING", Simple.STRING),
    BINARY("BINARY", Simple.BINARY),
    STRING_OR_BINARY("STRING or BINARY", Simple.STRING),
    DATE("DATE", Simple.DATE),
    TIMESTAMP("TIMESTAMP", Simple.TIMESTAMP),
    ANY_TIMESTAMP("TIMESTAMP or TIMESTAMP_NTZ", Simple.TIMESTAMP),
    NUMBER("a number", Simple.DOUBLE),
    INTEGER("an integer", Simple.INT),
    INTEGER_OR_BOOLEAN("an integer or BOOLEAN", Simple.INT),
    INT_OR_BIGINT("INT or BIGINT", Simple.INT),
    FLOATING("FLOAT or DOUBLE", Simple.DOUBLE),
    DOUBLE_OR_DECIMAL("a number", Simple.DOUBLE),
    BIGINT_OR_DECIMAL("an integer or a DECIMAL", Simple.BIGINT),
    /// The type of a constant `INT` that is 0 when left out.
    SCALE("a constant INT", Simple.INT),
    /// An integer that widens to `INT`, and not a bare `NULL`.
    POSITION("INT", Simple.INT),
    /// An array, and not a bare `NULL`.
    ARRAY("an array", new Array(Simple.VOID)),
    ARRAY_OR_NULL("an array", new Array(Simple.VOID));

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // Every DataType is immutable.
    private final DataType preferred;

    Takes(String description, DataType preferred) {
      this.description = description;
      this.preferred = preferred;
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
        case BOOLEAN, INT, BIGINT, DOUBLE, STRING, BINARY, DATE, TIMESTAMP, SCALE, POSITION ->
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
    BOOLEAN,
    INT,
    BIGINT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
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
    WHOLE
  }
}
