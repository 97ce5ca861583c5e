package dev.arrayfuse.it.conformance;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Case.Answer;
import dev.arrayfuse.it.conformance.Case.Failure;
import dev.arrayfuse.it.conformance.Case.Phase;
import dev.arrayfuse.it.conformance.Case.Rows;
import dev.arrayfuse.it.gpu.Gpu;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ConformanceTest {
  /// Each case builds its own kernels, which is slow. `-Darrayfuse.cases.gpu=N` runs about that
  /// many.
  private static final int GPU_SAMPLE = Integer.getInteger("arrayfuse.cases.gpu", 12);

  @TestFactory
  Stream<DynamicNode> ownCases() {
    return onEachBackend(Corpus.own());
  }

  @TestFactory
  Stream<DynamicNode> sharedCorpus() {
    return onEachBackend(Corpus.sharedOrSkip());
  }

  @TestFactory
  Stream<DynamicNode> wideCasesWithADevice() {
    Gpu.device();
    List<Case> cases = Corpus.all().stream().filter(test -> !test.isCore()).toList();

    Options options = Options.defaults().withBackend(Backend.GPU);
    return Corpus.oneIn(Math.max(1, cases.size() / GPU_SAMPLE), cases)
        .map(test -> dynamicTest(test.id(), () -> Conformance.check(test, options)));
  }

  @Test
  void aWrongAnswerFailsTheCheck() {
    check("-d", zero(Simple.DOUBLE, -0.0));
    check("1 / d", new Failure("DIVIDE_BY_ZERO", Phase.RUN));

    assertThrows(AssertionError.class, () -> check("-d", zero(Simple.DOUBLE, 0.0)));
    assertThrows(AssertionError.class, () -> check("-d", zero(Simple.FLOAT, -0.0)));
    assertThrows(AssertionError.class, () -> check("1 / d", zero(Simple.DOUBLE, 0.0)));
    assertThrows(AssertionError.class, () -> check("-d", new Failure("DIVIDE_BY_ZERO", Phase.RUN)));
    assertThrows(
        AssertionError.class, () -> check("1 / d", new Failure("CAST_OVERFLOW", Phase.RUN)));
    assertThrows(
        AssertionError.class, () -> check("1 / d", new Failure("DIVIDE_BY_ZERO", Phase.ANALYSIS)));
  }

  private static Rows zero(DataType type, double value) {
    return new Rows(List.of(type), List.of(List.of(value)));
  }

  private static void check(String select, Answer answer) {
    Table table = new Table(Ddl.schema("d DOUBLE"), List.of(List.of(0.0)));
    Conformance.check(
        new Case("planted", true, table, true, ZoneOffset.UTC, List.of(select), answer),
        on(Backend.REFERENCE));
  }

  private static Stream<DynamicNode> onEachBackend(List<Case> cases) {
    return Stream.of(Backend.REFERENCE, Backend.CPU)
        .map(
            backend ->
                dynamicContainer(backend.name(), cases.stream().map(test -> run(test, backend))));
  }

  private static DynamicNode run(Case test, Backend backend) {
    return dynamicTest(test.id(), () -> Conformance.check(test, on(backend)));
  }

  private static Options on(Backend backend) {
    return Options.defaults().withBackend(backend).withFallback(false);
  }
}
