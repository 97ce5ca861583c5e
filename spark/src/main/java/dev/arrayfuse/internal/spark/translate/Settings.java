package dev.arrayfuse.internal.spark.translate;

import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Trait;
import dev.arrayfuse.internal.expr.resolve.Assembler.Setting;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Conv;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Elt;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.MakeTimestamp;
import org.apache.spark.sql.catalyst.expressions.NextDay;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.ToTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UrlCodec$;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.expressions.url.ParseUrlEvaluator;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;

/// What decides an expression's meaning beside its class: its mode, its time zone, and the settings
/// that Spark reads only when it evaluates.
final class Settings {
  /// A setting that changes what some functions do, unless it has the value that we follow.
  private record Switch(String key, String followed, Trait affected) {}

  private static final List<Switch> SWITCHES =
      List.of(
          new Switch("spark.sql.mapKeyDedupPolicy", "EXCEPTION", Trait.BUILDS_MAP),
          new Switch("spark.sql.legacy.disableMapKeyNormalization", "false", Trait.BUILDS_MAP),
          new Switch("spark.sql.legacy.timeParserPolicy", "CORRECTED", Trait.USES_TIME_PATTERN),
          new Switch("spark.sql.icu.caseMappings.enabled", "true", Trait.MAPS_CASE),
          new Switch("spark.sql.legacy.truncateForEmptyRegexSplit", "false", Trait.SPLITS_BY_REGEX),
          new Switch(
              "spark.sql.legacy.allowNegativeScaleOfDecimal", "false", Trait.ROUNDS_TO_SCALE),
          new Switch("spark.sql.json.enablePartialResults", "true", Trait.READS_JSON),
          new Switch("spark.sql.legacy.json.allowEmptyString.enabled", "false", Trait.READS_JSON),
          new Switch("spark.sql.columnNameOfCorruptRecord", "_corrupt_record", Trait.READS_JSON),
          new Switch("spark.sql.jsonGenerator.ignoreNullFields", "true", Trait.WRITES_JSON));

  private final Deviations deviations;
  private final Setting session;

  Settings(SQLConf conf) {
    this.deviations = new Deviations(conf);
    this.session =
        new Setting(
            ansiIf(conf.ansiEnabled()), DateTimeUtils.getZoneId(conf.sessionLocalTimeZone()));
  }

  /// An expression from a view keeps the mode and the zone of the session that made it.
  Setting of(Expression node) {
    ZoneId zone =
        node instanceof TimeZoneAwareExpression aware && aware.timeZoneId().isDefined()
            ? aware.zoneId()
            : SparkFunctions.evaluator(node) instanceof StructsToJsonEvaluator json
                ? DateTimeUtils.getZoneId(json.timeZoneId().get())
                : session.zone();
    return new Setting(mode(node), zone);
  }

  /// Refuses a function to which the session gives another meaning.
  void check(Definition function) {
    for (Switch setting : SWITCHES) {
      if (function.has(setting.affected())) {
        deviations.require(setting.key(), setting.followed());
      }
    }
  }

  private Mode mode(Expression node) {
    return switch (node) {
      case BinaryArithmetic arithmetic -> mode(arithmetic.evalMode());
      case Cast cast -> mode(cast.evalMode());
      case Abs abs -> ansiIf(abs.failOnError());
      case UnaryMinus minus -> ansiIf(minus.failOnError());
      case RoundBase round -> ansiIf(round.ansiEnabled());
      // Before 4.3 these have no such argument, and never fail.
      case Ceil _, Floor _ -> ansiIf(node.productArity() > 1 && (Boolean) node.productElement(1));
      case ElementAt element -> ansiIf(element.failOnError());
      case GetArrayItem item -> ansiIf(item.failOnError());
      case Size size -> ansiIf(!size.legacySizeOfNull());
      case MakeDate date -> ansiIf(date.failOnError());
      case NextDay day -> ansiIf(day.failOnError());
      case ToTimestamp parse -> ansiIf(parse.failOnError());
      case Conv convert -> ansiIf(convert.ansiEnabled());
      case Elt choice -> ansiIf(choice.failOnError());
      case MakeTimestamp make -> ansiIf(make.failOnError());
      case Invoke _ when SparkFunctions.evaluator(node) instanceof ParseUrlEvaluator parser ->
          ansiIf(parser.failOnError());
      case StaticInvoke decode when decode.staticObject() == UrlCodec$.class ->
          decode.children().last().equals(Literal.create(false, DataTypes.BooleanType))
              ? Mode.TRY
              : Mode.ANSI;
      default -> session.mode();
    };
  }

  private static Mode mode(scala.Enumeration.Value mode) {
    return mode.equals(EvalMode.TRY()) ? Mode.TRY : ansiIf(mode.equals(EvalMode.ANSI()));
  }

  private static Mode ansiIf(boolean fails) {
    return fails ? Mode.ANSI : Mode.LEGACY;
  }
}
