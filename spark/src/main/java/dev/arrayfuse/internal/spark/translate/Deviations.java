package dev.arrayfuse.internal.spark.translate;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MapConcat;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.MapZipWith;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;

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
      // Scala's hash table never finds a NaN.
      case MapZipWith _ when hasFloatKeys(node) ->
          require("spark.sql.mapZipWithUsesJavaCollections", "true");
      case GetMapValue _, ElementAt _ when isHashedByBits(node.children().head()) ->
          throw new Untranslatable("Spark tells -0.0 from 0.0 in the keys of a long constant map");
      default -> {}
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
