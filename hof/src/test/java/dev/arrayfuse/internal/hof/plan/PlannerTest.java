package dev.arrayfuse.internal.hof.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The shape of plans. Their answers are tested against the reference, through the public API.
class PlannerTest {
  private static final String SCHEMA =
      "id BIGINT, k INT, a ARRAY<INT>, b ARRAY<INT>, v ARRAY<DOUBLE>, aa ARRAY<ARRAY<INT>>, tags ARRAY<STRING>, want STRING, m MAP<INT, INT>,"
          + " items ARRAY<STRUCT<sku: STRING, qty: INT, price: DOUBLE, fee: DECIMAL(6,2), day: DATE>>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          transform(a, x -> x + 1), transform(a, (x, i) -> x * i), filter(a, x -> x > k)           | 1 | 0
          exists(a, x -> x > 0) OR forall(a, x -> x < k), aggregate(a, 0, (s, x) -> s + x) + 1     | 1 | 0
          transform(a, x -> x + 1), transform(b, x -> x + 1)                                       | 2 | 0
          IF(k > 0, transform(a, x -> x + 1), NULL), IF(k > 1, filter(a, x -> x > 0), a)           | 1 | 0
          aggregate(filter(transform(a, x -> x * x), y -> y > 9), 0L, (s, z) -> s + z)             | 1 | 0
          transform(filter(a, x -> x > 0), (x, i) -> x + i), size(filter(a, x -> x > 0))           | 1 | 0
          array_max(transform(a, x -> abs(x))), array_contains(a, k), array_min(a)                 | 1 | 0
          transform(a, (x, i) -> x - transform(a, y -> y * 2)[i])                                  | 2 | 0
          transform(v, x -> x / aggregate(v, 0D, (s, y) -> s + y)), transform(v, x -> -x)          | 2 | 0
          transform(a, x -> x + aggregate(b, 0, (s, y) -> s + y)), transform(a, x -> -x)           | 2 | 0
          exists(a, x -> x > 0), exists(a, x -> x > array_max(b))                                  | 2 | 0
          filter(a, x -> exists(b, y -> y = x)), transform(a, x -> -x)                             | 1 | 0
          transform(aa, r -> transform(r, x -> x + 1)), exists(aa, r -> size(r) > 2)               | 1 | 0
          filter(a, x -> exists(filter(b, y -> y > k), y -> y = x))                                | 2 | 1
          size(a) + k                                                                              | 0 | 0
          """)
  void loopsOverTheRowsElements(String select, int loops, int arraysBuilt) {
    Program program = program(select, 2);
    assertEquals(loops, program.rows().inner().size());
    assertEquals(
        arraysBuilt,
        sinks(program)
            .filter(
                sink ->
                    sink instanceof Sink.Store store
                        && store.value().lane() != Lane.BOOL
                        && !program.results().contains(store))
            .count());
  }

  @Test
  void aLaterStageDoesNotRepeatTheWorkOfAnEarlierOne() {
    Program program =
        program("filter(a, x -> x * x + 1 > k), transform(a, x -> x - array_max(a))", 2);
    assertEquals(1, applications(program, Op.MUL).count());
    assertEquals(1, applications(program, Op.LT).count());
  }

  @Test
  void aLoopNamesItsLambdasProducersFirst() {
    Loop loop =
        program("exists(transform(a, x -> x + 1), y -> y > 2), filter(a, x -> x < 0)", 2)
            .rows()
            .inner()
            .getFirst();
    assertEquals(3, loop.lambdas().size());
    assertTrue(
        loop.lambdas().indexOf("transform(a, x -> x + 1)")
            < loop.lambdas().indexOf("exists(transform(a, x -> x + 1), y -> y > 2)"));
  }

  @ParameterizedTest
  @CsvSource({"0, 5", "1, 2", "2, 2", "3, 3", "4, 5"})
  void minGroupSplitsTheLoopsThatHaveTooFewLambdas(int minGroup, int loops) {
    String select =
        "exists(transform(a, x -> x + 1), y -> y > 2), filter(a, x -> x < 0), exists(b, x -> x > 0), exists(b, x -> x < 0)";
    assertEquals(loops, program(select, minGroup).rows().inner().size());
  }

  @Test
  void equalExpressionsAreMergedWhateverTheirVariablesAreCalled() {
    Program program =
        program(
            "aggregate(v, 0D, (s, x) -> s + x * x), aggregate(v, 0D, (t, y) -> t + y * y) + 1, transform(v, z -> z * z)",
            2);
    assertEquals(1, sinks(program).filter(Sink.Fold.class::isInstance).count());
    assertEquals(1, applications(program, Op.MUL).count());
  }

  @Test
  void equalTextInAnotherScopeIsNotMerged() {
    assertEquals(
        2,
        applications(program("transform(a, x -> x * x), transform(b, x -> x * x)", 2), Op.MUL)
            .count());
  }

  @Test
  void invariantsAreHoistedToTheRowOrTheCall() {
    Program program =
        program("transform(v, x -> x + sqrt(k) + aggregate(:q, 0D, (s, y) -> s - y))", 2);
    assertEquals(
        List.of(true),
        applications(program, Op.SQRT).map(value -> value.domain().isRows()).toList());
    assertTrue(
        sinks(program)
            .filter(Sink.Fold.class::isInstance)
            .findFirst()
            .orElseThrow()
            .over()
            .parent()
            .isCall());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aggregate(a, 0, (s, x) -> s + x)",
        "aggregate(a, 0L, (s, x) -> x * k + s)",
        "aggregate(a, 0, (s, x) -> s ^ x)",
        "aggregate(a, true, (s, x) -> s AND x > 0)",
        "aggregate(v, 0D, (s, x) -> greatest(x, s))"
      })
  void aFoldWhoseOrderCannotShowIsAReduction(String fold) {
    assertFalse(sinks(program(fold, 2)).anyMatch(Sink.Fold.class::isInstance));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aggregate(v, 0D, (s, x) -> s + x)",
        "aggregate(a, 1, (s, x) -> s * x)",
        "aggregate(a, 0, (s, x) -> s + x * s)",
        "aggregate(a, 0, (s, x) -> x - s)"
      })
  void anyOtherFoldKeepsItsOrder(String fold) {
    assertTrue(sinks(program(fold, 2)).anyMatch(Sink.Fold.class::isInstance));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transform(%1$s, (x, i) -> x + get(%1$s, i - 1) + get(%1$s, i + 1))",
        "transform(%1$s, x -> x - array_max(%1$s))",
        "filter(transform(%1$s, x -> x + 1), (y, i) -> i < size(%1$s))"
      })
  void aPlanGrowsInProportionToItsChain(String link) {
    assertTrue(
        steps(program(chain(link, 400), 2)).count()
            <= 11 * steps(program(chain(link, 40), 2)).count());
  }

  @Test
  void onlyTheFieldsThatAreUsedAreRead() {
    Program program =
        program("aggregate(filter(items, i -> i.qty > 0), 0D, (s, i) -> s + i.qty * i.price)", 2);
    assertEquals(
        Set.of(List.of(0, 1), List.of(0, 2)),
        program.inputs().stream()
            .map(Source.Input::path)
            .filter(path -> path.size() > 1)
            .collect(Collectors.toSet()));
    assertEquals(1, program.rows().inner().size());
    assertFalse(
        program.rows().inner().getFirst().sinks().stream().anyMatch(Sink.Store.class::isInstance));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "filter(tags, t -> t = want OR t IN ('a', 'b') OR t LIKE 'x%' OR endswith(t, want) OR contains(t, 'y'))",
        "transform(items, i -> named_struct('sku', i.sku, 'fee', i.fee * 3 + i.fee, 'year', year(date_add(i.day, 7))))",
        "zip_with(a, v, (x, y) -> x * y), transform_values(map_filter(m, (x, y) -> y > k), (x, y) -> x + y)",
        "aggregate(v, named_struct('n', 0, 'sum', 0D), (s, x) -> named_struct('n', s.n + 1, 'sum', s.sum + x))"
      })
  void theseMakeNoObjectAndCallNoMethod(String select) {
    assertEquals(
        List.of(),
        steps(program(select, 2))
            .filter(
                step ->
                    step instanceof Step.Compute(Value value)
                        && (value.node() instanceof Node.Invoke || value.lane() == Lane.REF))
            .toList());
  }

  @Test
  void outputsThatShareNoLoopCanBePlacedApart() {
    Plan plan =
        plan(
            "transform(a, x -> x), k + 1, exists(b, x -> x > 0), id, filter(a, x -> x > k), array_max(v) + array_min(b)",
            2);
    assertEquals(List.of(List.of(0, 4), List.of(1), List.of(2, 5)), plan.groups(plan.lowered()));
  }

  @Test
  void onlyTheOutputThatNeedsWhatAnEngineLacksIsRefused() {
    Engine withoutDoubles =
        new Engine() {
          @Override
          public String name() {
            return "small";
          }

          @Override
          public Optional<String> lacks(Value value) {
            return value.lane() == Lane.F64 ? Optional.of("no doubles") : Optional.empty();
          }

          @Override
          public Executable compile(Program program) {
            throw new UnsupportedOperationException();
          }
        };
    assertEquals(
        Map.of(1, "no doubles"),
        plan("transform(a, x -> x + 1), exists(a, x -> x / 2 > 1)", 2).lacking(withoutDoubles));
  }

  private static String chain(String link, int length) {
    List<String> outputs = new ArrayList<>(List.of("transform(a, x -> x) AS t0"));
    for (int i = 1; i <= length; i++) {
      outputs.add(link.formatted("t" + (i - 1)) + " AS t" + i);
    }
    return String.join(", ", outputs);
  }

  static Plan plan(String select, int minGroup) {
    return Planner.plan(
        new Resolver(true, ZoneOffset.UTC)
            .resolve(Ddl.schema(SCHEMA), Ddl.schema("q ARRAY<DOUBLE>"), List.of(select), null),
        minGroup);
  }

  static Program program(String select, int minGroup) {
    Plan plan = plan(select, minGroup);
    assertEquals(Map.of(), plan.unlowered());
    return plan.part(plan.lowered()).program();
  }

  private static Stream<Loop> loops(Loop loop) {
    return Stream.concat(Stream.of(loop), loop.inner().stream().flatMap(PlannerTest::loops));
  }

  private static Stream<Sink> sinks(Program program) {
    return loops(program.call()).flatMap(loop -> loop.sinks().stream());
  }

  private static Stream<Step> steps(Program program) {
    return loops(program.call()).flatMap(loop -> loop.steps().stream());
  }

  private static Stream<Value> applications(Program program, Op op) {
    return steps(program)
        .flatMap(
            step -> step instanceof Step.Compute(Value value) ? Stream.of(value) : Stream.empty())
        .filter(value -> value.node() instanceof Node.Apply apply && apply.op() == op);
  }
}
