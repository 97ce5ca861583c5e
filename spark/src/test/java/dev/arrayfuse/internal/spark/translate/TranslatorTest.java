package dev.arrayfuse.internal.spark.translate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.internal.spark.translate.Translation.Translated;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BitwiseNot;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What the recorded cases and the oracle do not reach: refusals, and forms that a select list
/// alone does not give.
class TranslatorTest {
  private static final List<String> SPARK_PACKAGES =
      List.of(
          "sql.catalyst.expressions.url",
          "sql.catalyst.expressions.json",
          "sql.catalyst.expressions",
          "unsafe.types",
          "unsafe.array");

  private final SparkSession session = LocalSpark.plain();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          transform(a, x -> x + rand())            | rand is not deterministic
          transform(a, x -> twice(x))              | twice is a user-defined function
          transform(a, x -> soundex(s))            | ArrayFuse does not have soundex
          transform(a, x -> is_valid_utf8(s))      | ArrayFuse does not have Invoke.isValid
          exists(a, x -> s COLLATE UTF8_LCASE = s) | ArrayFuse does not compute on string collate UTF8_LCASE
          zip_with(a, a, (x, y) -> map(x / 2, y))  | Spark's interpreter turns a key of -0.0 into 0.0
          zip_with(a, a, (x, y) -> map_concat(IF(x > 0, map(x, y), NULL), map(y, 1 DIV y))) | Spark's interpreter computes the maps that follow a null one
          transform(a, x -> make_interval(x))      | ArrayFuse does not compute on ARRAY<interval>
          """)
  void saysWhySomethingStaysWithSpark(String select, String reason) {
    session.udf().register("twice", (UDF1<Integer, Integer>) x -> 2 * x, DataTypes.IntegerType);
    assertEquals(Optional.of(reason), refusal(select));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mapKeyDedupPolicy                          | LAST_WIN | map_from_arrays(a, a)
          mapKeyDedupPolicy                          | LAST_WIN | transform_keys(map(1, s), (k, v) -> 1)
          legacy.disableMapKeyNormalization          | true     | map(double(s), 1)
          legacy.timeParserPolicy                    | LEGACY   | to_date(s, 'yyyy')
          legacy.timeParserPolicy                    | LEGACY   | string(date(s))
          legacy.timeParserPolicy                    | EXCEPTION | CAST(array(date(s)) AS ARRAY<STRING>)
          legacy.allowNegativeScaleOfDecimal         | true     | CAST(s AS DECIMAL(5,2))
          mapZipWithUsesJavaCollections              | false    | map_zip_with(map_from_arrays(array(double(s)), a), map(1D, 2), (k, x, y) -> x)
          legacy.castComplexTypesToString.enabled    | true     | CAST(array(a) AS ARRAY<STRING>)
          icu.caseMappings.enabled                   | false    | upper(s)
          legacy.truncateForEmptyRegexSplit          | true     | split(s, '')
          legacy.followThreeValuedLogicInArrayExists | false    | exists(a, x -> x > 1)
          legacy.allowNullComparisonResultInArraySort | true    | array_sort(a, (x, y) -> x - y)
          legacy.negativeIndexInArrayInsert          | true     | array_insert(a, -2, 1)
          """)
  void refusesWhatASettingChanges(String key, String value, String select) {
    assertEquals(Optional.empty(), refusal(select));
    session.conf().set("spark.sql." + key, value);
    assertEquals(Optional.of("spark.sql." + key + " is " + value), refusal(select));
    assertEquals(Optional.empty(), refusal("transform(a, x -> string(x + 1))"));
  }

  @Test
  void refusesAResultOfAnotherType() {
    session.conf().set("spark.sql.decimalOperations.allowPrecisionLoss", false);
    assertEquals(
        Optional.of(
            "multiply gives DECIMAL(38,36) in this session, and DECIMAL(38,6) in ArrayFuse"),
        refusal("CAST(s AS DECIMAL(38,18)) * CAST(s AS DECIMAL(38,18))"));
  }

  @Test
  void eachExpressionKeepsItsModeAndZone() {
    Dataset<Row> input = input("t TIMESTAMP, k INT");
    session.conf().set("spark.sql.ansi.enabled", false);
    session.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    Expression wrapping = optimized(input, "k + 2147483647");
    Expression tokyo = optimized(input, "string(t)");
    session.conf().set("spark.sql.session.timeZone", "UTC");
    Expression utc = optimized(input, "string(t)");
    session.conf().set("spark.sql.ansi.enabled", true);

    Projection projection = translate(input, List.of(wrapping, tokyo, utc));
    assertEquals(
        List.of(Integer.MIN_VALUE, Text.of("1970-01-01 09:00:00"), Text.of("1970-01-01 00:00:00")),
        onCpu(projection, List.of(0L, 1)));
  }

  @Test
  void translatesWhatTheOptimizerWouldReplace() {
    Dataset<Row> input = input("k INT");
    Project analyzed =
        (Project)
            input.selectExpr("nullif(k + 1, 3)", "k BETWEEN 1 AND 2").queryExecution().analyzed();
    Projection projection = translate(input, asJava(analyzed.expressions()));
    assertEquals(Arrays.asList(null, true), evaluate(projection, 2));
    assertEquals(List.of(4, false), evaluate(projection, 3));
  }

  @Test
  void aGroupingKeyHasOneZeroAndOneNaN() {
    Dataset<Row> input = input("d DOUBLE");
    Projection projection =
        translate(input, List.of(new NormalizeNaNAndZero(columns(input).getFirst())));
    for (double[] pair :
        new double[][] {{-0.0, 0.0}, {-1.5, -1.5}, {Double.longBitsToDouble(-1), Double.NaN}}) {
      double key = (Double) evaluate(projection, pair[0]).getFirst();
      assertEquals(Double.doubleToRawLongBits(pair[1]), Double.doubleToRawLongBits(key));
    }
  }

  @Test
  void aSortWithNoComparatorGetsNoLambda() {
    Dataset<Row> input = input("a ARRAY<INT>");
    for (String select : List.of("array_sort(a)", "array_sort(transform(a, (x, i) -> i))")) {
      Projection projection = translate(input, List.of(optimized(input, select)));
      assertInstanceOf(Expr.Call.class, projection.outputs().getFirst().expr(), select);
    }
  }

  @Test
  void sortsZerosAsSparkDoes() {
    Dataset<Row> input = input("a ARRAY<DOUBLE>");
    String sort = "sort_array(transform(a, x -> coalesce(x, 1D)))";
    List<Expression> outputs =
        Stream.of(sort, "sort_array(a)", "zip_with(a, a, (p, q) -> " + sort + ")[0]")
            .map(select -> optimized(input, select))
            .toList();
    List<Double> zeros = List.of(0.0, -0.0);
    assertEquals(
        List.of(zeros.reversed(), zeros, zeros), evaluate(translate(input, outputs), zeros));
  }

  @Test
  void compilesWhatTextWouldHaveSimplified() {
    Dataset<Row> input = input("k BIGINT");
    Projection projection =
        translate(
            input,
            Stream.of("floor(k)", "ceil(k)", "round(k, NULL)")
                .map(select -> optimized(input, select))
                .toList());
    assertEquals(Arrays.asList(7L, 7L, null), onCpu(projection, List.of(7L)));
  }

  @Test
  void theMessageOfAnErrorCanFailFirst() {
    Dataset<Row> input = input("k INT");
    Projection projection =
        translate(input, List.of(optimized(input, "raise_error(string(1 DIV k))")));
    assertEquals(
        "DIVIDE_BY_ZERO",
        assertThrows(SqlException.class, () -> evaluate(projection, 0)).condition());
    assertEquals(
        "USER_RAISED_EXCEPTION",
        assertThrows(SqlException.class, () -> evaluate(projection, 1)).condition());
  }

  @Test
  void translatesADeeperTreeThanSparkCanPlan() {
    Dataset<Row> input = input("k INT");
    Expression deep = columns(input).getFirst();
    for (int level = 0; level < 3001; level++) {
      deep = new BitwiseNot(deep);
    }
    assertEquals(List.of(~7), onCpu(translate(input, List.of(deep)), List.of(7)));
  }

  @Test
  void theFunctionTableNamesOnlyWhatSparkHas() {
    for (Definition function : Functions.all()) {
      for (String name : function.sparkClasses()) {
        assertTrue(SPARK_PACKAGES.stream().anyMatch(prefix -> exists(prefix, name)), name);
      }
    }
  }

  /// A class, or a class's method.
  private static boolean exists(String prefix, String name) {
    String[] parts = name.split("\\.", -1);
    try {
      Class<?> owner = Class.forName("org.apache.spark." + prefix + "." + parts[0]);
      return parts.length == 1
          ? Expression.class.isAssignableFrom(owner)
          : Arrays.stream(owner.getMethods()).anyMatch(method -> method.getName().equals(parts[1]));
    } catch (ClassNotFoundException elsewhere) {
      return false;
    }
  }

  private Optional<String> refusal(String select) {
    return Translator.refusal(
        optimized(input("a ARRAY<INT>, s STRING"), select), session.sessionState().conf());
  }

  private Dataset<Row> input(String schema) {
    return session.createDataFrame(
        JavaSparkContext.fromSparkContext(session.sparkContext()).<Row>emptyRDD(),
        StructType.fromDDL(schema));
  }

  private Projection translate(Dataset<Row> input, List<Expression> outputs) {
    Translation translation =
        Translator.translate(columns(input), outputs, null, session.sessionState().conf());
    return assertInstanceOf(Translated.class, translation, translation::toString).projection();
  }

  private static List<Attribute> columns(Dataset<Row> input) {
    return asJava(input.queryExecution().analyzed().output());
  }

  private static Expression optimized(Dataset<Row> input, String select) {
    return input.selectExpr(select).queryExecution().optimizedPlan().expressions().head();
  }

  private static List<?> evaluate(Projection projection, Object column) {
    Evaluator evaluator = new Evaluator(_ -> column, List.of()::get);
    return projection.outputs().stream().map(output -> evaluator.evaluate(output.expr())).toList();
  }

  private static List<?> onCpu(Projection projection, List<Object> row) {
    Options options = Options.defaults().withBackend(Backend.CPU);
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch =
            Batches.build(new Table(projection.columns(), List.of(row)), allocator);
        Projector projector =
            Projectors.compile(batch.getSchema(), null, projection, options, null);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Batches.rows(result).getFirst();
    }
  }
}
