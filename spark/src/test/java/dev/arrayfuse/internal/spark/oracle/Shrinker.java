package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.internal.parity.trial.Edits;
import dev.arrayfuse.internal.spark.oracle.Oracle.Difference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Cuts a question down to one row and a short expression that still shows its difference.
final class Shrinker {
  /// Each try has Spark plan a query.
  private static final int MOST_TRIES = 100;

  record Finding(Question question, Difference difference) {
    @Override
    public String toString() {
      return "%s\n  %s\n  Spark %s\n  ours  %s"
          .formatted(difference.kind(), question, difference.spark(), difference.ours());
    }
  }

  private Shrinker() {}

  static Finding shrink(Oracle oracle, Question question, Difference difference) {
    Finding smallest = new Finding(question.onRow(difference.row()), difference);
    int tries = 0;
    for (boolean hasShrunk = true; hasShrunk; ) {
      hasShrunk = false;
      for (Question smaller : smaller(smallest.question())) {
        if (tries++ == MOST_TRIES) {
          return smallest;
        }
        Optional<Difference> found =
            oracle.compare(smaller, Set.of(difference.subject()), true).stream()
                .filter(other -> other.kind().equals(difference.kind()))
                .findFirst();
        if (found.isPresent()) {
          smallest = new Finding(smaller, found.get());
          hasShrunk = true;
          break;
        }
      }
    }
    return smallest;
  }

  private static List<Question> smaller(Question question) {
    List<String> select = question.select();
    String filter = question.filter();
    Stream<Question> unfiltered =
        filter == null
            ? Stream.empty()
            : Stream.of(
                question.with(select, null),
                question.with(List.of(filter + " AS o0"), null),
                question.with(List.of("1 AS o0"), filter));
    Stream<List<String>> single = select.stream().map(question::neededFor);
    return Stream.concat(
            unfiltered,
            Stream.concat(single, Edits.of(select).stream())
                .map(shorter -> question.with(shorter, filter)))
        .filter(other -> !other.equals(question))
        .limit(MOST_TRIES)
        .toList();
  }
}
