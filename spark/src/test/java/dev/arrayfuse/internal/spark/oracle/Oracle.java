package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.internal.spark.translate.SparkVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.classic.SparkSession;

/// Puts a question to Spark and to ArrayFuse, and compares their verdicts row by row.
final class Oracle {
  /// The ways in which ArrayFuse answers.
  enum Subject {
    LIBRARY,
    TRANSLATION,
    PLUGIN
  }

  /// The first row on which a subject does not have Spark's verdict.
  record Difference(Subject subject, int row, Object spark, Object ours) {
    /// What shrinking must keep.
    String kind() {
      return subject + ": " + kind(spark) + " in Spark, " + kind(ours) + " here";
    }

    private static String kind(Object answer) {
      return answer instanceof Verdict.Failed(String condition)
          ? condition
          : answer instanceof List ? "types" : answer.getClass().getSimpleName();
    }
  }

  /// The library gives the answers of this release. The plugin gives those of the Spark that runs.
  static final boolean IS_CURRENT = SparkVersion.isAtLeast(4, 3);

  static final Set<Subject> SUBJECTS =
      Collections.unmodifiableSet(
          EnumSet.range(IS_CURRENT ? Subject.LIBRARY : Subject.TRANSLATION, Subject.PLUGIN));

  /// Where an older Spark reads outside an array, and would give garbage or crash in a job.
  private static final Verdict NO_ANSWER = new Verdict.Failed("ArrayIndexOutOfBoundsException");

  private final SparkSession forced = LocalSpark.forced();
  private int pluginRuns;

  /// How many comparisons had our node in their plan. It takes only what holds a lambda.
  int pluginRuns() {
    return pluginRuns;
  }

  /// Spark's parser takes `>>` for the end of a type after a call of `array`, `map` or `struct`,
  /// and `| aggregate` for a pipe operator.
  boolean misreads(String text) {
    if (!text.contains(" >>") && !text.contains("| aggregate")) {
      return false;
    }
    try {
      forced.sessionState().sqlParser().parseExpression(text);
      return false;
    } catch (ParseException e) {
      return true;
    }
  }

  /// For an older Spark, without what it lacks and what the plugin leaves to it.
  Question answerable(Question question) {
    return IS_CURRENT
        ? question
        : question.without(
            text ->
                !(question.select().contains(text)
                    ? isTaken(question.with(question.neededFor(text), null))
                    : isTaken(question.with(List.of("1"), text))));
  }

  private boolean isTaken(Question question) {
    try {
      return SparkQuery.of(forced, question).isTranslated();
    } catch (Exception lacking) {
      return false;
    }
  }

  /// At most one difference for each subject.
  ///
  /// @param alwaysGenerates Spark's generated code is the judge, but costs far more to compile than
  ///   to run on a few rows. If false, it is asked only where Spark's interpreter disagrees with
  ///   us.
  List<Difference> compare(Question question, Set<Subject> subjects, boolean alwaysGenerates) {
    SparkQuery query;
    try {
      query = SparkQuery.of(forced, question);
    } catch (Exception e) {
      return subjects.contains(Subject.LIBRARY)
          ? refusal(question, Verdict.Failed.of(e))
          : List.of();
    }
    return alwaysGenerates || !compare(question, query, subjects, "NO_CODEGEN").isEmpty()
        ? compare(question, query, subjects, "FALLBACK")
        : List.of();
  }

  private List<Difference> compare(
      Question question, SparkQuery query, Set<Subject> subjects, String factoryMode) {
    forced.conf().set("spark.sql.codegen.factoryMode", factoryMode);
    List<InternalRow> rows = CatalystRows.rows(question.table());
    Optional<Verdict> constantError = query.optimizerError();
    List<Verdict> expected =
        constantError
            .map(error -> Collections.nCopies(rows.size(), error))
            .orElseGet(
                () -> query.active(() -> Steps.inSpark(query.execution().optimizedPlan(), rows)));
    List<Difference> differences = new ArrayList<>();
    for (Subject subject : subjects) {
      if (subject == Subject.LIBRARY) {
        Library library;
        try {
          library = Library.answer(question);
        } catch (ArrayFuseException e) {
          differences.add(
              new Difference(subject, 0, query.types(), new Verdict.Failed(e.condition())));
          continue;
        }
        if (!library.types().equals(query.types())) {
          differences.add(new Difference(subject, 0, query.types(), library.types()));
        } else {
          first(subject, expected, library.verdicts()).ifPresent(differences::add);
        }
      } else if (constantError.isEmpty()
          && (subject == Subject.PLUGIN || !query.isRefusedOnPurpose())) {
        first(
                subject,
                expected,
                subject == Subject.PLUGIN
                    ? inPlugin(query, rows, expected)
                    : query.active(
                        () ->
                            Steps.translated(
                                query.execution().optimizedPlan(), question.table().rows())))
            .ifPresent(differences::add);
      }
    }
    return differences;
  }

  private static List<Difference> refusal(Question question, Verdict error) {
    try {
      return List.of(new Difference(Subject.LIBRARY, 0, error, Library.answer(question).types()));
    } catch (ArrayFuseException alsoRefused) {
      return List.of();
    }
  }

  /// One job has all the rows that should pass, and another the first that should fail. Only if the
  /// former goes wrong does each row get a job of its own.
  private List<Verdict> inPlugin(SparkQuery query, List<InternalRow> rows, List<Verdict> expected) {
    if (!query.hasOurNode()) {
      return expected;
    }
    pluginRuns++;
    List<Verdict> found = new ArrayList<>(expected);
    List<Integer> all = IntStream.range(0, rows.size()).boxed().toList();
    List<Integer> passing =
        all.stream().filter(row -> !(expected.get(row) instanceof Verdict.Failed)).toList();
    List<Verdict> results = query.run(passing.stream().map(rows::get).toList());
    if (!results.equals(expected.stream().filter(Verdict.Values.class::isInstance).toList())) {
      passing.forEach(row -> found.set(row, query.run(rows.get(row))));
      if (found.equals(expected)) {
        throw new AssertionError("The rows are right one by one, but together give " + results);
      }
    }
    all.stream()
        .filter(row -> !passing.contains(row))
        .limit(1)
        .forEach(row -> found.set(row, query.run(rows.get(row))));
    return found;
  }

  private static Optional<Difference> first(
      Subject subject, List<Verdict> expected, List<Verdict> found) {
    return IntStream.range(0, expected.size())
        .filter(row -> !expected.get(row).accepts(found.get(row)))
        .filter(row -> IS_CURRENT || !expected.get(row).equals(NO_ANSWER))
        // A translation only marks a row, and that Spark then names the error in its own way.
        .filter(
            row ->
                IS_CURRENT
                    || subject == Subject.PLUGIN
                    || !(expected.get(row) instanceof Verdict.Failed
                        && found.get(row) instanceof Verdict.Failed))
        .mapToObj(row -> new Difference(subject, row, expected.get(row), found.get(row)))
        .findFirst();
  }
}
