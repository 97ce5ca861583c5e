package dev.arrayfuse.internal.perf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.engine.Contender;
import dev.arrayfuse.internal.perf.engine.HandFused;
import dev.arrayfuse.internal.perf.engine.Peer;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Report;
import dev.arrayfuse.internal.perf.report.Verdict;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RaceTest {
  @AutoClose private final BufferAllocator allocator = new RootAllocator();

  private RaceSettings settings(List<Case> cases, Rows shape) {
    Options options = Options.defaults().withBackend(Backend.CPU).withWorkers(1);
    return new RaceSettings(
        cases, new Scale(100, 50, shape, 2, 32), options, 1, Duration.ZERO, allocator, _ -> {});
  }

  @Test
  void duckDbAndTheReferenceGiveTheSameAnswersOnEveryCase() throws IOException {
    Report report =
        Perf.run(
            settings(Cases.ALL, Rows.RAGGED),
            new Lineup(List.of(Peer.DUCKDB), null, null, null),
            List.of());
    assertEquals(List.of(), report.mismatches());
    assertEquals(Cases.ALL.size(), report.cases().size());
    for (CaseResult result : report.cases()) {
      assertTrue(result.on("duckdb").orElseThrow().checksums().checked(), result.name());
    }
  }

  @Test
  void theLoopsFusedByHandGiveTheSameAnswers() throws IOException {
    Report report =
        Perf.run(
            settings(Cases.HEADLINE, Rows.SKEWED),
            new Lineup(List.of(), null, null, HandFused.NAME),
            List.of());
    assertEquals(List.of(), report.mismatches());
    report
        .cases()
        .forEach(
            result ->
                assertTrue(
                    result.on(HandFused.NAME).orElseThrow().checksums().checked(), result.name()));
  }

  @Test
  void aFindingIsCloseOnlyIfOtherRunsWouldTurnIt() {
    Runs other = new Runs(List.of(10.0, 12.0));
    assertEquals(
        List.of(false, true, true, false),
        Stream.of(9.0, 14.0, 16.0, 19.0)
            .map(
                best ->
                    Finding.timeRatio("", "", new Runs(List.of(best, best + 2)), other, "ms", 1.5)
                        .isClose())
            .toList());
  }

  @Test
  void aWrongAnswerIsAMismatch() throws IOException {
    Contender wrong =
        new Contender() {
          @Override
          public String name() {
            return "wrong";
          }

          @Override
          public String description() {
            return "Runs another workload";
          }

          @Override
          public Optional<TimedRun> prepare(Task task) {
            Task other = Task.of(Workload.MANY_UNARY_TRANSFORMS, task.input(), task.options());
            return Optional.of(Variant.ARRAYFUSE.prepare(other, allocator));
          }
        };
    RaceSettings settings = settings(List.of(Workload.INDEXED_TRANSFORMS), Rows.DENSE);
    List<CaseResult> results =
        new Race(settings, List.of(Variant.ARRAYFUSE.contender(allocator), wrong), List.of()).run();
    assertEquals(new Verdict(true, null), results.getFirst().measurements().get(0).checksums());
    String mismatch = results.getFirst().measurements().get(1).checksums().mismatch();
    assertTrue(mismatch.startsWith("output 1 has Checksum[count=5000"), mismatch);
  }
}
