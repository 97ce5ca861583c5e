package dev.arrayfuse.internal.spark.oracle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Trait;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.spark.oracle.Oracle.Difference;
import dev.arrayfuse.internal.spark.oracle.Oracle.Subject;
import dev.arrayfuse.internal.spark.translate.SparkVersion;
import dev.arrayfuse.it.conformance.Case;
import dev.arrayfuse.it.conformance.Corpus;
import dev.arrayfuse.it.conformance.Table;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;

/// Random projections in Spark and in ArrayFuse. `docs/parity.md` has the properties that scale it.
class SparkOracleTest {
  private static final long SEED = Long.getLong("arrayfuse.oracle.seed", 1);
  private static final int ONLY = Integer.getInteger("arrayfuse.oracle.projection", Recipe.ALL);

  /// One projection in this many is judged by Spark's generated code even where all seems well.
  private static final int GENERATED_STRIDE = 7;

  private static final int PROGRESS_STRIDE = 25;

  /// A whole hour of daylight saving, half an hour of it, and one that skips midnight.
  private static final List<String> ZONES =
      List.of("UTC", "+05:30", "America/Los_Angeles", "Australia/Lord_Howe", "America/Sao_Paulo");

  /// Their sequences are not Spark's.
  private static final Pattern RANDOM =
      Pattern.compile(
          Functions.names().stream()
              .filter(name -> Functions.get(name).has(Trait.RANDOM))
              .collect(Collectors.joining("|", "\\b(", ")\\(")));

  private final Oracle oracle = new Oracle();
  private int judgedProjections;

  @Test
  void expressionsThatPass() {
    check(
        new Recipe(
            SEED,
            Integer.getInteger("arrayfuse.oracle.expressions", 200),
            Integer.getInteger("arrayfuse.oracle.perProjection", 20),
            false,
            ONLY,
            false));
  }

  @Test
  void expressionsThatFail() {
    check(
        new Recipe(SEED, Integer.getInteger("arrayfuse.oracle.failing", 20), 1, true, ONLY, false));
  }

  /// The recorded cases know each function's corners, but their answers are those of one release.
  @Test
  void recordedQuestionsInAnOlderSpark() {
    assumeFalse(Oracle.IS_CURRENT, "SparkConformanceTest has the answers of this Spark");
    List<String> findings = new ArrayList<>();
    int compared = 0;
    for (Case test :
        Corpus.oneIn(
                SparkConformanceTest.STRIDE,
                Stream.concat(Corpus.own().stream(), Corpus.sharedOrSkip().stream()).toList())
            .toList()) {
      // Before 4.2, Spark reads past the end of a string whose last character is cut.
      if ((test.answer() instanceof Case.Failure failure && failure.phase() == Case.Phase.ANALYSIS)
          || (test.id().startsWith("invalid-utf8") && !SparkVersion.isAtLeast(4, 2))) {
        continue;
      }
      Question all =
          oracle.answerable(
              new Question(test.select(), null, test.table(), test.ansi(), test.zone()));
      for (String output : all.select()) {
        compared++;
        judgedProjections++;
        oracle
            .compare(all.with(all.neededFor(output), null), EnumSet.of(Subject.TRANSLATION), false)
            .forEach(difference -> report(findings, test.id() + " " + output + ": " + difference));
      }
    }
    printTotals(compared, findings);
    assertEquals(List.of(), findings);
  }

  /// One of the documented differences: Spark takes this choice of zeros for a constant.
  @Test
  void aDifferenceIsFoundAndShrunk() {
    Question question =
        new Question(
            List.of("k + 1 AS o0", "array(k, IF(k > 1, -0.0D, 0D)) AS o1"),
            null,
            new Table(Ddl.schema("k INT"), List.of(List.of(2), List.of(0))),
            true,
            ZoneOffset.UTC);
    List<Difference> found = oracle.compare(question, EnumSet.allOf(Subject.class), false);
    assertEquals(List.of(Subject.LIBRARY), found.stream().map(Difference::subject).toList());
    Question small = Shrinker.shrink(oracle, question, found.getFirst()).question();
    assertEquals(List.of(List.of(0)), small.table().rows());
    assertEquals(List.of("IF(k > 1, -0.0D, 0D) AS o1"), small.select());
  }

  private void check(Recipe recipe) {

    List<String> findings = new ArrayList<>();
    int compared = 0;
    try (BufferAllocator allocator = new RootAllocator()) {
      for (int number : recipe.numbers()) {
        Question question =
            Question.generate(
                    recipe, number, ZoneId.of(ZONES.get(number % ZONES.size())), allocator)
                .without(text -> RANDOM.matcher(text).find() || oracle.misreads(text));
        if (Recipe.hasGenerators(number) && !Oracle.IS_CURRENT) {
          continue;
        }
        question = oracle.answerable(question);
        if (number > 0 && number % PROGRESS_STRIDE == 0) {
          printTotals(compared, findings);
        }
        compared += question.select().size();
        if (question.select().isEmpty()) {
          continue;
        }
        judgedProjections++;
        if (Recipe.hasGenerators(number)) {
          String text = "\n  " + question;
          GeneratorOracle.difference(question, number)
              .ifPresent(found -> report(findings, "Projection " + number + ", " + found + text));
          continue;
        }
        List<Difference> differences;
        try {
          differences = oracle.compare(question, Oracle.SUBJECTS, number % GENERATED_STRIDE == 0);
        } catch (RuntimeException | AssertionError e) {
          // A long run goes on, to find the rest.
          report(
              findings, "Projection " + number + ", " + ExceptionUtils.getStackTrace(e) + question);
          continue;
        }
        if (!differences.isEmpty()) {
          // The last is the one with least of Spark's optimizer between it and the cause.
          report(
              findings,
              "Projection "
                  + number
                  + ", "
                  + Shrinker.shrink(oracle, question, differences.getLast()));
        }
      }
    }
    printTotals(compared, findings);
    assertTrue(ONLY != Recipe.ALL || oracle.pluginRuns() > 0);
    assertEquals(List.of(), findings);
  }

  private void printTotals(int compared, List<String> findings) {
    System.out.printf(
        "Spark has judged %d expressions in %d projections, with %d runs of the plugin. %d differ.%n",
        compared, judgedProjections, oracle.pluginRuns(), findings.size());
  }

  private static void report(List<String> findings, String finding) {
    findings.add(finding);
    System.out.println(finding);
  }
}
