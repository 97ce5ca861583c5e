package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.exec.FusedWork;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractValue;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractBase;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/// Weighs what fusion would save in a row against what conversion would cost. The constants are
/// nanoseconds, from the CPU time of tasks over arrays of 3 and of 48 elements.
final class Gain {
  /// What Spark spends on a higher-order function, and on each element, mostly for boxes.
  private static final double SPARK_CALL = 30;

  private static final double SPARK_ELEMENT = 12;

  /// The same where it generates no code for the function, as for all of them before Spark 4.3.
  private static final double SPARK_INTERPRETED_ELEMENT = 25;

  /// `exists` and `forall` may stop early in Spark, and never do here.
  private static final double ELEMENTS_UNTIL_DECIDED = 3;

  /// What Spark spends more on arithmetic that needs a `BigDecimal`.
  private static final double SPARK_WIDE_ARITHMETIC = 30;

  /// What it spends more on each element of an array that is searched, hashed or sorted.
  private static final double SPARK_SEARCHED_ELEMENT = 2;

  /// What it spends more on a function that makes a string, for which it allocates.
  private static final double SPARK_NEW_TEXT = 10;

  /// What a function of whole arrays, or a regular expression, may cost more than in Spark.
  private static final double SLOW_CALL = 15;

  /// The same for JSON and URLs, which are parsed and printed through objects.
  private static final double PARSER_CALL = 150;

  private static final double ROW_FROM_ROWS = 110;
  private static final double ROW_FROM_BATCHES = 40;
  private static final double SCALAR = 6;
  private static final double TEXT = 5;
  private static final double WIDE_DECIMAL = 45;
  private static final double ARRAY = 25;
  private static final double ELEMENT_IN_BULK = 1;

  private final double length;

  private Gain(double length) {
    this.length = length;
  }

  /// Why the work is better left to Spark's node, if it is.
  ///
  /// @param passed the outputs that would only pass through
  static Optional<String> objection(SparkPlan node, FusedWork work, List<Expression> passed) {
    SparkPlan child = node.children().head();
    Gain gain = new Gain(Lengths.estimate(child, work.inputs()));
    double saved = gain.savings(work.outputs()) + gain.savings(work.conditions());
    double cost =
        (child instanceof ColumnarToRowExec ? ROW_FROM_BATCHES : ROW_FROM_ROWS)
            + gain.conversions(work.inputs())
            + gain.conversions(work.outputs())
            // These are copied in one piece.
            + SCALAR * passed.size();
    return saved > cost
        ? Optional.empty()
        : Optional.of(
            "with arrays of %s elements, conversion would cost about %s ns a row and fusion save %s"
                .formatted(
                    Math.round(gain.length), Math.round(cost), Math.round(Math.max(0, saved))));
  }

  /// Whether an output without a lambda costs us no more than it does Spark.
  static boolean isCheap(Expression output) {
    return !Catalyst.contains(
            output, node -> !UnsafeRow.isFixedLength(node.dataType()) && !node.children().isEmpty())
        && !Catalyst.contains(output, Gain::isSlow);
  }

  /// Not a stream, whose frames would overflow the stack on a tree that Spark can walk.
  private double savings(List<Expression> expressions) {
    double sum = 0;
    for (Expression expression : expressions) {
      sum += saving(expression);
    }
    return sum;
  }

  private double saving(Expression node) {
    if (node instanceof HigherOrderFunction function) {
      boolean stopsEarly = node instanceof ArrayExists || node instanceof ArrayForAll;
      double inSpark = stopsEarly ? Math.min(length, ELEMENTS_UNTIL_DECIDED) : length;
      double body = savings(Catalyst.list(function.functions()));
      return SPARK_CALL
          + savings(Catalyst.list(function.arguments()))
          + (node instanceof CodegenFallback ? SPARK_INTERPRETED_ELEMENT : SPARK_ELEMENT) * inSpark
          + body * (body > 0 ? inSpark : length);
    }
    return savings(Catalyst.list(node.children()))
        + sparksExtra(node)
        - (parses(node) ? PARSER_CALL : isSlow(node) ? SLOW_CALL : 0);
  }

  private double sparksExtra(Expression node) {
    return switch (node) {
      case BinaryArithmetic _ when !UnsafeRow.isFixedLength(node.dataType()) ->
          SPARK_WIDE_ARITHMETIC;
      case ArrayContains _, ArrayDistinct _, SortArray _ when readsNumbers(node) ->
          SPARK_SEARCHED_ELEMENT * length;
      case Alias _, LambdaFunction _, ExtractValue _, ElementAt _, ConditionalExpression _ -> 0;
      default ->
          node.dataType() instanceof StringType && !node.children().isEmpty() && !isSlow(node)
              ? SPARK_NEW_TEXT
              : 0;
    };
  }

  /// Whether it computes on values that are held as objects, and does not just pick one.
  private static boolean isSlow(Expression node) {
    return switch (node) {
      case Alias _,
          LambdaFunction _,
          ExtractValue _,
          ElementAt _,
          Size _,
          IsNull _,
          IsNotNull _,
          CreateNamedStruct _,
          ConditionalExpression _ ->
          false;
      case RLike _, RegExpReplace _, RegExpExtractBase _ -> true;
      case Expression _ when parses(node) -> true;
      case ArrayMin _, ArrayMax _ when readsNumbers(node) -> false;
      default ->
          !node.children().isEmpty()
              && (!isScalar(node.dataType())
                  || node.children().exists(operand -> !isScalar(operand.dataType())));
    };
  }

  /// Spark runs its JSON and URL functions through `Invoke`.
  private static boolean parses(Expression node) {
    return node instanceof JsonToStructs || node instanceof Invoke;
  }

  private static boolean readsNumbers(Expression node) {
    return node.children().head().dataType() instanceof ArrayType array
        && isNumber(array.elementType());
  }

  private static boolean isScalar(DataType type) {
    return isNumber(type) || type instanceof StringType;
  }

  /// Booleans, dates and times are numbers too.
  private static boolean isNumber(DataType type) {
    return UnsafeRow.isFixedLength(type) || type instanceof DecimalType;
  }

  private double conversions(List<? extends Expression> columns) {
    return columns.stream().mapToDouble(column -> conversion(column.dataType())).sum();
  }

  private double conversion(DataType type) {
    return switch (type) {
      case ArrayType array -> elements(array.elementType());
      case MapType map -> elements(map.keyType()) + elements(map.valueType());
      case StructType struct ->
          Arrays.stream(struct.fields()).mapToDouble(field -> conversion(field.dataType())).sum();
      default -> UnsafeRow.isFixedLength(type) ? SCALAR : isNumber(type) ? WIDE_DECIMAL : TEXT;
    };
  }

  private double elements(DataType type) {
    return ARRAY + length * (UnsafeRow.isFixedLength(type) ? ELEMENT_IN_BULK : conversion(type));
  }
}
