package dev.arrayfuse.internal.spark.oracle;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import dev.arrayfuse.internal.spark.translate.SparkValues;
import dev.arrayfuse.internal.spark.translate.Translator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/// An analyzed query, which can run on any rows without being planned again. The session must keep
/// its settings for as long as it is used.
record SparkQuery(SparkSession session, QueryExecution execution) {
  /// What the next job reads. Its task runs in this JVM.
  private static volatile List<InternalRow> input = List.of();

  private static @Nullable RDD<InternalRow> source;

  /// A query over an RDD. Over local data, the optimizer would compute it instead.
  static SparkQuery of(SparkSession session, Question question) {
    return of(session, question, null);
  }

  /// The same, with a filter of the outputs.
  static SparkQuery of(SparkSession session, Question question, @Nullable String lastFilter) {
    configure(session, question);
    Dataset<Row> rows =
        session.internalCreateDataFrame(
            source(session), CatalystRows.schema(question.table()), false);
    if (question.filter() != null) {
      rows = rows.where(question.filter());
    }
    rows = rows.selectExpr(question.select().toArray(String[]::new));
    return new SparkQuery(
        session, (lastFilter == null ? rows : rows.where(lastFilter)).queryExecution());
  }

  static void configure(SparkSession session, Question question) {
    session.conf().set("spark.sql.ansi.enabled", question.ansi());
    session.conf().set("spark.sql.session.timeZone", question.zone().getId());
  }

  List<DataType> types() {
    return Arrays.stream(execution.analyzed().schema().fields())
        .map(field -> SparkTypes.of(field.dataType()))
        .toList();
  }

  /// The error of a constant, which fails the query before any row is read.
  Optional<Verdict> optimizerError() {
    try {
      execution.optimizedPlan();
      return Optional.empty();
    } catch (Exception e) {
      return Optional.of(Verdict.Failed.of(e));
    }
  }

  boolean holdsHigherOrderFunction() {
    return hasExpression(root -> root.exists(HigherOrderFunction.class::isInstance));
  }

  /// Whether it builds a map for which Spark's interpreter, or its table of a constant map's keys,
  /// has rules of its own. An older Spark has more that is left to it.
  boolean isRefusedOnPurpose() {
    return !Oracle.IS_CURRENT
        ? !isTranslated()
        : hasExpression(
            root ->
                Translator.refusal(root, session.sessionState().conf())
                    .orElse("")
                    .matches("Spark's interpreter .*|.*-0\\.0.*"));
  }

  boolean isTranslated() {
    return !hasExpression(
        root -> Translator.refusal(root, session.sessionState().conf()).isPresent());
  }

  private boolean hasExpression(Predicate<Expression> test) {
    return execution
        .optimizedPlan()
        .exists(node -> asJava(node.expressions()).stream().anyMatch(test));
  }

  boolean hasOurNode() {
    return execution.executedPlan().exists(node -> node.nodeName().startsWith("ArrayFuse"));
  }

  /// Runs a job on these rows, and gives its results or else its one error.
  List<Verdict> run(List<InternalRow> rows) {
    input = rows;
    return run();
  }

  List<Verdict> run() {
    InternalRow[] results;
    try {
      results =
          active(
              () ->
                  SQLExecution.withSQLConfPropagated(
                      session, () -> execution.executedPlan().executeCollect()));
    } catch (Exception e) {
      return List.of(Verdict.Failed.of(e));
    }
    LocalSpark.assertNoFalseFailures(execution.executedPlan());
    StructType schema = execution.analyzed().schema();
    return Arrays.stream(results)
        .<Verdict>map(row -> new Verdict.Values(SparkValues.fields(row, schema)))
        .toList();
  }

  /// The verdict of a job on one row.
  Verdict run(InternalRow row) {
    return run(List.of(row)).stream().findFirst().orElse(new Verdict.FilteredOut());
  }

  <T> T active(Supplier<T> work) {
    return session.withActive(work::get);
  }

  private static RDD<InternalRow> source(SparkSession session) {
    if (source == null) {
      source =
          JavaSparkContext.fromSparkContext(session.sparkContext())
              .parallelize(List.of(0), 1)
              .flatMap(_ -> input.iterator())
              .rdd();
    }
    return source;
  }
}
