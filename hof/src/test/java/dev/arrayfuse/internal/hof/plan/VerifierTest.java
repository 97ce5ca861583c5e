package dev.arrayfuse.internal.hof.plan;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Verifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifierTest {
  private final Program sound = PlannerTest.program("transform(a, x -> x - array_max(a))", 2);
  private final Loop rows = sound.rows();

  @Test
  void stepsOutOfOrderAreRefused() {
    assertBreaks("defined before its loop", withRows(rows.steps().reversed(), rows.sinks()));
  }

  @Test
  void aResultThatNoLoopFillsIsRefused() {
    assertBreaks("each result is filled", withRows(rows.steps(), List.of()));
  }

  @Test
  void aStoreOfTheWrongLaneIsRefused() {
    Sink.Store store = (Sink.Store) rows.sinks().getFirst();
    assertBreaks(
        "operands fit their sink",
        withRows(
            rows.steps(),
            List.of(new Sink.Store(store.over(), store.keep(), store.value(), Storage.F64))));
  }

  @Test
  void aReadOfAnInputThatIsNotListedIsRefused() {
    assertBreaks("operands fit their node", new Program(sound.call(), List.of(), sound.results()));
  }

  private Program withRows(List<Step> steps, List<Sink> sinks) {
    List<Step> outer = new ArrayList<>(sound.call().steps());
    outer.set(
        outer.size() - 1,
        new Loop(rows.domain(), steps, sinks, rows.captures(), rows.results(), rows.lambdas()));
    Loop call = new Loop(sound.call().domain(), outer, List.of(), List.of(), List.of(), List.of());
    return new Program(call, sound.inputs(), sound.results());
  }

  private static void assertBreaks(String rule, Program program) {
    String message =
        assertThrows(IllegalStateException.class, () -> Verifier.verify(program)).getMessage();
    assertTrue(message.contains(rule), message);
  }
}
