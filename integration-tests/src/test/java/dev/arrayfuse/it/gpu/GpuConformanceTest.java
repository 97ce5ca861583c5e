package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.arrayfuse.it.conformance.Case;
import dev.arrayfuse.it.conformance.Conformance;
import dev.arrayfuse.it.conformance.Corpus;
import dev.arrayfuse.it.conformance.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// The conformance cases, wholly on the device. Each projection costs a kernel build, so cases that
/// cannot fail are merged, and all of them run only with `-Darrayfuse.gpu.allCases=true`.
class GpuConformanceTest {
  private static final boolean ALL = Boolean.getBoolean("arrayfuse.gpu.allCases");
  private static final int CASES_PER_PROJECTION = 12;
  private static final int SAMPLE = 6;

  /// An alias could capture a name in another case of the same projection.
  private static final Pattern ALIAS =
      Pattern.compile("(?is).*(\\sAS\\s+|\\)\\s*)(\\w+|`[^`]*`)\\s*");

  private record Setting(Table table, boolean ansi, ZoneId zone, boolean isCore) {}

  @TestFactory
  Stream<DynamicTest> casesWithResults() {
    Map<Setting, List<Case>> groups = new LinkedHashMap<>();
    List<Case> projections = new ArrayList<>();
    for (Case test : Corpus.all()) {
      if (!(test.answer() instanceof Case.Rows)) {
        continue;
      }
      if (test.select().stream().anyMatch(ALIAS.asMatchPredicate())) {
        projections.add(test);
      } else {
        groups
            .computeIfAbsent(
                new Setting(test.table(), test.ansi(), test.zone(), test.isCore()),
                _ -> new ArrayList<>())
            .add(test);
      }
    }
    List<Case> merged =
        groups.values().stream()
            .flatMap(
                cases ->
                    IntStream.iterate(
                            0, from -> from < cases.size(), from -> from + CASES_PER_PROJECTION)
                        .mapToObj(
                            from ->
                                cases.subList(
                                    from, Math.min(from + CASES_PER_PROJECTION, cases.size()))))
            .map(GpuConformanceTest::merge)
            .toList();
    return Stream.concat(run(merged, SAMPLE), run(projections, 1));
  }

  @TestFactory
  Stream<DynamicTest> casesThatFail() {
    return Stream.concat(
        run(failingIn(Case.Phase.RUN), SAMPLE), run(failingIn(Case.Phase.ANALYSIS), SAMPLE));
  }

  private static List<Case> failingIn(Case.Phase phase) {
    return Corpus.all().stream()
        .filter(test -> test.answer() instanceof Case.Failure failure && failure.phase() == phase)
        .toList();
  }

  private static Stream<DynamicTest> run(List<Case> cases, int sample) {
    Gpu.device();
    List<Case> shuffled = new ArrayList<>(cases);
    Collections.shuffle(shuffled, new Random(1));
    return (ALL ? cases.stream() : shuffled.stream().limit(sample))
        .map(
            test ->
                dynamicTest(
                    test.id(),
                    () -> Conformance.check(test, Gpu.ONLY.withFallback(!test.isCore()))));
  }

  private static Case merge(List<Case> cases) {
    List<Case.Rows> answers = cases.stream().map(test -> (Case.Rows) test.answer()).toList();
    Case first = cases.getFirst();
    return new Case(
        cases.stream().map(Case::id).collect(Collectors.joining(" ")),
        first.isCore(),
        first.table(),
        first.ansi(),
        first.zone(),
        cases.stream().flatMap(test -> test.select().stream()).toList(),
        new Case.Rows(
            answers.stream().flatMap(answer -> answer.types().stream()).toList(),
            IntStream.range(0, first.table().rows().size())
                .mapToObj(
                    row -> answers.stream().flatMap(each -> each.rows().get(row).stream()).toList())
                .toList()));
  }
}
