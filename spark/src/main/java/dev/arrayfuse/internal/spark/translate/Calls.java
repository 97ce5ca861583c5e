package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.collection.CollectionSyntax;
import dev.arrayfuse.internal.expr.function.logic.FailingCalls;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.resolve.Assembler.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.expressions.ArrayInsert;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Encode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalHours;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMinutes;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMonths;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalSeconds;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalYears;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GetTimestamp;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.LikeAllBase;
import org.apache.spark.sql.catalyst.expressions.MakeTimestamp;
import org.apache.spark.sql.catalyst.expressions.MultiLikeBase;
import org.apache.spark.sql.catalyst.expressions.Murmur3Hash;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.SecondWithFraction;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.String2TrimExpression;
import org.apache.spark.sql.catalyst.expressions.StringDecode;
import org.apache.spark.sql.catalyst.expressions.StringSplitSQL;
import org.apache.spark.sql.catalyst.expressions.TimestampAdd;
import org.apache.spark.sql.catalyst.expressions.TimestampDiff;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.UnBase64;
import org.apache.spark.sql.catalyst.expressions.Unhex;
import org.apache.spark.sql.catalyst.expressions.UrlCodec$;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.expressions.YearOfWeek;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.AssertNotNull;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.unsafe.types.UTF8String;

/// Translates one expression that takes no lambda. Most are a function of [SparkFunctions] on their
/// children; the rest keep an argument in a field, or have no function of their own.
final class Calls {
  private static final int HASH_SEED = 42;

  private final Walker walker;
  private final Expression node;
  private final CallBuilder builder;

  Calls(Walker walker, Expression node, Setting setting) {
    this.walker = walker;
    this.node = node;

    this.builder =
        walker.assembler().builder(node.nodeName(), setting, Walker.span(node.nodeName()));
  }

  Expr translate(DataType type) {
    return switch (node) {
      case GetStructField get -> builder.field(child(0), get.ordinal());
      case GetArrayStructFields get ->
          builder.transform(child(0), each -> builder.field(each, get.ordinal()));
      case GetArrayItem _ ->
          builder
              .as("[]", builder.mode())
              .call(
                  CollectionSyntax.INDEXING,
                  CollectionSyntax.SUBSCRIPT,
                  child(0),
                  builder.cast(child(1), Simple.INT, Mode.LEGACY));
      case ElementAt element when element.defaultValueOutOfBound().isDefined() ->
          splitPart(element);
      case TryEval _ -> builder.link(FailingCalls.ATTEMPT, type, child(0));
      case SortArray sort when sortsPrimitives(sort) ->
          builder.link(CollectionSyntax.SORT_ZEROS_APART, type, child(0));
      // These two have no lowering, since from text they are simplified away.
      case Floor _, Ceil _ when Types.isInteger(SparkTypes.of(node.children().head().dataType())) ->
          child(0);
      case RoundBase _ when child(1) instanceof Literal scale && scale.value() == null ->
          new Literal(null, type);
      case MultiLikeBase like -> likes(like);
      case NormalizeNaNAndZero _ -> normalized(child(0));
      case RaiseError error
          when error.errorParms() instanceof CreateMap parameters
              && parameters.values().size() == 1 ->
          builder.raise(
              "USER_RAISED_EXCEPTION",
              builder.cast(walker.translate(parameters.values().head()), Simple.STRING),
              type);
      case RaiseError _ -> raise("USER_RAISED_EXCEPTION", type);
      case AssertNotNull _ ->
          new Coalesce(List.of(child(0), raise("NOT_NULL_ASSERT_VIOLATION", type)));
      case GetTimestamp _ when type == Simple.TIMESTAMP_NTZ -> call("to_timestamp_ntz", children());
      case MakeTimestamp _ when type == Simple.TIMESTAMP_NTZ ->
          call("make_timestamp_ntz", children());
      case YearOfWeek _ -> extract("yearofweek");
      case SecondWithFraction _ -> extract("second");
      case ExtractANSIIntervalYears _ -> extract("year");
      case ExtractANSIIntervalMonths _ -> extract("month");
      case ExtractANSIIntervalDays _ -> extract("day");
      case ExtractANSIIntervalHours _ -> extract("hour");
      case ExtractANSIIntervalMinutes _ -> extract("minute");
      case ExtractANSIIntervalSeconds _ -> extract("second");
      default -> call(SparkFunctions.of(node).names().getFirst(), arguments());
    };
  }

  private List<Expr> arguments() {
    return switch (node) {
      case In in when in.list().isEmpty() -> throw new Untranslatable("IN has an empty list");
      case InSet in -> members(in);
      case Like like -> List.of(child(0), child(1), string(String.valueOf(like.escapeChar())));
      case String2TrimExpression _ -> children().reversed();
      case TimestampAdd add -> List.of(unit(add.unit()), child(0), child(1));
      case TimestampDiff difference -> List.of(unit(difference.unit()), child(0), child(1));
      case ArrayInsert insert when insert.legacyNegativeIndex() ->
          throw new Untranslatable("spark.sql.legacy.negativeIndexInArrayInsert is true");
      case Murmur3Hash hash -> seeded(hash.seed());
      case XxHash64 hash -> seeded(hash.seed());
      // The last argument of a vector function is its name, for Spark's errors.
      case StaticInvoke invoke when SparkFunctions.isVectorFunction(invoke) ->
          List.of(child(0), child(1));
      case StaticInvoke invoke when invoke.staticObject() == UrlCodec$.class -> List.of(child(0));
      case StaticInvoke invoke when invoke.staticObject() == Base64.class ->
          withoutSwitches(1, true);
      case StaticInvoke invoke
          when invoke.staticObject() == Encode.class
              || invoke.staticObject() == StringDecode.class ->
          withoutSwitches(2, false);
      case Unhex code when code.failOnError() ->
          throw new Untranslatable("ArrayFuse does not have to_binary");
      case UnBase64 code when code.failOnError() ->
          throw new Untranslatable("ArrayFuse does not have to_binary");
      case JsonToStructs json ->
          List.of(child(0), string(SparkTypes.of(json.dataType()).sql()), options(json.options()));
      case Invoke _ when SparkFunctions.evaluator(node) instanceof StructsToJsonEvaluator json ->
          List.of(child(1), options(json.options()));
      case Invoke invoke -> asJava(invoke.arguments()).stream().map(walker::translate).toList();
      default -> children();
    };
  }

  /// Spark's generated code hands an array with no nulls to `Arrays.sort`, which tells the zeros
  /// apart.
  private boolean sortsPrimitives(SortArray sort) {
    return walker.isInGeneratedCode()
        && sort.dataType() instanceof ArrayType array
        && !array.containsNull()
        && Types.isFloating(SparkTypes.of(array.elementType()))
        && child(1) instanceof Literal(Boolean isAscending, _)
        && isAscending;
  }

  private List<Expr> members(InSet in) {
    if (in.hset().isEmpty()) {
      throw new Untranslatable("IN has an empty list");
    }
    Expr value = child(0);
    List<Expr> arguments = new ArrayList<>(List.of(value));
    for (Object member : asJava(in.hset())) {
      arguments.add(new Literal(SparkValues.of(member, in.child().dataType()), value.type()));
    }
    return arguments;
  }

  /// The first children. The others are settings of the session, of which we follow one value.
  private List<Expr> withoutSwitches(int count, boolean followed) {
    List<Expr> children = children();
    if (!children.stream().skip(count).allMatch(new Literal(followed, Simple.BOOLEAN)::equals)) {
      throw new Untranslatable("a legacy setting changes " + Wording.function(node));
    }
    return children.subList(0, count);
  }

  private static Expr options(scala.collection.Map<String, String> options) {
    return new Literal(
        asJava(options).entrySet().stream()
            .map(option -> List.of(Text.of(option.getKey()), Text.of(option.getValue())))
            .toList(),
        new DataType.MapOf(Simple.STRING, Simple.STRING));
  }

  private List<Expr> seeded(long seed) {
    if (seed != HASH_SEED) {
      throw new Untranslatable(node.prettyName() + " has a seed of its own");
    }
    return children();
  }

  /// `split_part` is the only source of an `ElementAt` with a default.
  private Expr splitPart(ElementAt element) {
    if (!(element.left() instanceof StringSplitSQL split)) {
      throw new Untranslatable("element_at has a default");
    }
    return call(
        "split_part",
        List.of(walker.translate(split.str()), walker.translate(split.delimiter()), child(1)));
  }

  private Expr likes(MultiLikeBase like) {
    Expr text = child(0);
    List<Expr> tests = new ArrayList<>();
    for (UTF8String pattern : asJava(like.patterns())) {
      Expr test =
          builder.call(
              "like",
              text,
              new Literal(SparkValues.of(pattern, like.child().dataType()), Simple.STRING));
      tests.add(like.isNotSpecified() ? builder.call("not", test) : test);
    }
    String operator = like instanceof LikeAllBase ? "and" : "or";
    return tests.stream()
        .reduce((left, right) -> builder.call(operator, left, right))
        .orElseThrow(() -> new Untranslatable("LIKE has no pattern"));
  }

  /// Spark groups and joins by the bits of what this gives: one NaN and one zero.
  private Expr normalized(Expr value) {
    boolean isFloat = value.type() == Simple.FLOAT;
    Expr nan =
        isFloat ? new Literal(Float.NaN, Simple.FLOAT) : new Literal(Double.NaN, Simple.DOUBLE);
    Expr zero = isFloat ? new Literal(0f, Simple.FLOAT) : new Literal(0d, Simple.DOUBLE);
    return builder.call("nanvl", builder.call("+", value, zero), nan);
  }

  /// Spark evaluates the failed row again for its own message, so ours needs no operand.
  private Expr raise(String condition, DataType type) {
    return builder.raise(condition, string(node.prettyName() + " was reached."), type);
  }

  private Expr call(String function, List<Expr> arguments) {
    walker.settings().check(Functions.get(function));
    return builder.call(function, arguments.toArray(Expr[]::new));
  }

  private Expr extract(String field) {
    return call("extract", List.of(string(field), child(0)));
  }

  private Expr child(int index) {
    return walker.translate(node.children().apply(index));
  }

  private List<Expr> children() {
    return asJava(node.children()).stream().map(walker::translate).toList();
  }

  private static Expr unit(String unit) {
    return string(unit.toUpperCase(Locale.ROOT));
  }

  private static Expr string(String text) {
    return new Literal(Text.of(text), Simple.STRING);
  }
}
