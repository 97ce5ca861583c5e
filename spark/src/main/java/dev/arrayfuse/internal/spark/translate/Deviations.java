package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import org.apache.spark.sql.catalyst.expressions.Acosh;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.Asinh;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeTimestamp;
import org.apache.spark.sql.catalyst.expressions.MapConcat;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.MapZipWith;
import org.apache.spark.sql.catalyst.expressions.Mask;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;
import org.apache.spark.sql.types.DataType$;

/// Where the Spark that runs gives an expression another meaning than ArrayFuse does, for some of
/// the types that it takes. Such an expression stays with Spark.
final class Deviations {
  private final SQLConf conf;

  Deviations(SQLConf conf) {
    this.conf = conf;
  }

  /// @param isGenerated whether Spark would generate code for the node, and not interpret it
  void check(Expression node, boolean isGenerated) {
    switch (node) {
      case Cast cast -> checkCast(typeOf(cast.child()), typeOf(cast));
      case CreateMap _, MapConcat _, MapFromEntries _ when !isGenerated && hasFloatKeys(node) ->
          throw new Untranslatable("Spark's interpreter turns a key of -0.0 into 0.0");
      case MapConcat _ when !isGenerated && computesAfterNull(node) ->
          throw new Untranslatable("Spark's interpreter computes the maps that follow a null one");
      // The end of the range could wrap around.
      case Slice slice when !isShort(slice.length()) -> requireRelease(3, node);
      // It raised an error for an unknown zone.
      case MakeTimestamp make when make.timezone().isDefined() && !make.failOnError() ->
          requireRelease(3, node);
      // Scala's hash table never finds a NaN.
      case MapZipWith _ when hasFloatKeys(node) ->
          require("spark.sql.mapZipWithUsesJavaCollections", "true");
      case GetMapValue _, ElementAt _ when isHashedByBits(node.children().head()) ->
          throw new Untranslatable("Spark tells -0.0 from 0.0 in the keys of a long constant map");
      // Spark took the start's word that no part is null, and gave 0 for one.
      case ArrayAggregate fold
          when !DataType$.MODULE$.equalsIgnoreNameAndCompatibleNullability(
              fold.merge().dataType(), fold.zero().dataType()) ->
          requireRelease(3, node);
      // It counted in UTF-16 units.
      case Mask _ -> requireRelease(3, node);
      // It added the floats in another order.
      case StaticInvoke invoke when SparkFunctions.isVectorFunction(invoke) ->
          requireRelease(3, node);
      // It rounded by a simpler formula, and let the least timestamps wrap around.
      case Asinh _, Acosh _, TruncTimestamp _ -> requireRelease(2, node);
      default -> {}
    }
  }

  private static boolean computesAfterNull(Expression node) {
    return asJava(node.children()).stream()
        .dropWhile(map -> !map.nullable())
        .skip(1)
        .anyMatch(
            map ->
                map.exists(
                    part -> !part.children().isEmpty() && !(part instanceof GetStructField)));
  }

  /// Whether no position in an array can make it overflow.
  private static boolean isShort(Expression length) {
    return length instanceof Size
        || (length instanceof Literal literal
            && literal.value() instanceof Integer count
            && count <= 1 << 30);
  }

  private static void requireRelease(int minor, Expression node) {
    if (!SparkVersion.isAtLeast(4, minor)) {
      throw new Untranslatable(
          "%s has other answers before Spark 4.%d".formatted(Wording.function(node), minor));
    }
  }

  private void checkCast(DataType from, DataType to) {
    if (to == Simple.STRING && Types.isNested(from)) {
      require("spark.sql.legacy.castComplexTypesToString.enabled", "false");
    }
    if (to == Simple.STRING && Types.contains(from, Simple.DATE::equals)) {
      require("spark.sql.legacy.timeParserPolicy", "CORRECTED");
    }
    if (from == Simple.STRING && to instanceof DataType.Decimal) {
      require("spark.sql.legacy.allowNegativeScaleOfDecimal", "false");
    }
    if (Types.isNested(to)) {
      Types.pairwise(
          from,
          to,
          (fromPart, toPart) -> {
            checkCast(fromPart, toPart);
            return true;
          });
    }
  }

  private boolean isHashedByBits(Expression map) {
    String key = "spark.sql.optimizer.mapLookupHashThreshold";
    return map.foldable()
        && hasFloatKeys(map)
        && SQLConf$.MODULE$.containsConfigKey(key)
        && !(map instanceof Literal constant
            && constant.value() instanceof MapData entries
            && entries.numElements() < Integer.parseInt(conf.getConfString(key).strip()));
  }

  /// A Spark without the setting is one from before the behaviour that we follow.
  void require(String key, String followed) {
    if (!SQLConf$.MODULE$.containsConfigKey(key)) {
      throw new Untranslatable("this Spark is older than " + key);
    }
    String value = conf.getConfString(key).strip();
    if (!value.equalsIgnoreCase(followed)) {
      throw new Untranslatable(key + " is " + value);
    }
  }

  private static boolean hasFloatKeys(Expression node) {
    return typeOf(node) instanceof DataType.MapOf map
        && Types.contains(map.key(), Types::isFloating);
  }

  private static DataType typeOf(Expression node) {
    return SparkTypes.of(node.dataType());
  }
}
