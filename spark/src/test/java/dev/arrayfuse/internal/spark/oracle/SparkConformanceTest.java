package dev.arrayfuse.internal.spark.oracle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.it.conformance.Case;
import dev.arrayfuse.it.conformance.Case.Failure;
import dev.arrayfuse.it.conformance.Case.Phase;
import dev.arrayfuse.it.conformance.Case.Rows;
import dev.arrayfuse.it.conformance.Corpus;
import dev.arrayfuse.it.conformance.Table;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// The recorded cases as jobs over Parquet files, with the plugin forced. The plugin takes only
/// what holds a lambda, so each case's translation is also evaluated by itself.
class SparkConformanceTest {
  /// One case in this many runs. `-Darrayfuse.spark.stride=1` runs them all.
  static final int STRIDE = Integer.getInteger("arrayfuse.spark.stride", 13);

  private final SparkSession session = LocalSpark.forced();
  private final IdentityHashMap<Table, Dataset<Row>> files = new IdentityHashMap<>();

  @TestFactory
  Stream<DynamicTest> ownCases() {
    return sample(Corpus.own());
  }

  @TestFactory
  Stream<DynamicTest> sharedCorpus() {
    return sample(Corpus.sharedOrSkip());
  }

  private Stream<DynamicTest> sample(List<Case> cases) {
    return Corpus.oneIn(STRIDE, cases).map(test -> dynamicTest(test.id(), () -> check(test)));
  }

  private void check(Case test) {
    Question question = new Question(test.select(), null, test.table(), test.ansi(), test.zone());
    Dataset<Row> file = files.computeIfAbsent(test.table(), this::write);
    SparkQuery.configure(session, question);
    String[] select = test.select().toArray(String[]::new);
    if (test.answer() instanceof Failure failure && failure.phase() == Phase.ANALYSIS) {
      assertAnswer(
          test,
          List.of(Verdict.Failed.of(assertThrows(Exception.class, () -> file.selectExpr(select)))));
      return;
    }
    SparkQuery job = new SparkQuery(session, file.selectExpr(select).queryExecution());
    assertAnswer(test, job.run());
    if (test.answer() instanceof Rows expected) {
      assertEquals(expected.types(), job.types(), test::toString);
    }
    if (job.optimizerError().isPresent()) {
      // A constant has failed, so there is no plan to look at.
      return;
    }
    if (job.holdsHigherOrderFunction()) {
      assertTrue(
          job.hasOurNode(), () -> test + ": left to Spark in\n" + job.execution().executedPlan());
    }
    // Over a file, the optimizer would narrow the scan to the fields that are read.
    SparkQuery query = SparkQuery.of(session, question);
    assertAnswer(
        test,
        query.active(
            () -> Steps.translated(query.execution().optimizedPlan(), test.table().rows())));
    Steps.compileTranslation(query.execution().optimizedPlan());
  }

  private static void assertAnswer(Case test, List<Verdict> found) {
    switch (test.answer()) {
      case Rows expected ->
          assertEquals(
              expected.rows().stream().map(Verdict.Values::new).toList(), found, test::toString);
      case Failure expected ->
          assertTrue(
              found.stream()
                  .filter(Verdict.Failed.class::isInstance)
                  .limit(1)
                  .anyMatch(new Verdict.Failed(expected.condition())::accepts),
              () -> test + ": expected " + expected + ", but got " + found);
    }
  }

  private Dataset<Row> write(Table table) {
    String path = LocalSpark.folder().resolve("table").toString();
    var rows =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .parallelize(CatalystRows.rows(table), 1);
    session
        .internalCreateDataFrame(rows.rdd(), CatalystRows.schema(table), false)
        .write()
        .parquet(path);
    return session.read().schema(CatalystRows.schema(table)).parquet(path);
  }
}
