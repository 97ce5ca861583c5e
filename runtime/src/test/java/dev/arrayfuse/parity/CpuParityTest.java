package dev.arrayfuse.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.arrayfuse.Backend;
import org.junit.jupiter.api.Test;

/// `CPU`, with no fallback, against the reference.
class CpuParityTest {
  private static final long SEED = Long.getLong("arrayfuse.parity.seed", 1);
  private static final Parity CPU = Parity.defaults().withBackends(Backend.CPU);

  @Test
  void expressionsThatNoRowFails() {
    int count = Integer.getInteger("arrayfuse.parity.cpu.expressions", 800);
    ParityReport report = CPU.check(RandomCases.of(SEED, count).withNumbersOnly(true));
    report.assertPassed();
    assertEquals(count, report.expressions());
  }

  @Test
  void expressionsThatCanFail() {
    int count = Integer.getInteger("arrayfuse.parity.cpu.failing", 200);
    ParityReport report = CPU.check(RandomCases.failing(SEED, count).withNumbersOnly(true));
    report.assertPassed();
    assertFalse(report.text().contains("of which 0 raise"), report.text());
  }

  @Test
  void everyTypeAndFunction() {
    int count = Integer.getInteger("arrayfuse.parity.cpu.allTypes", 240);
    CPU.check(RandomCases.of(SEED, count)).assertPassed();
    CPU.check(RandomCases.failing(SEED, count / 8).withPerProjection(2)).assertPassed();
  }

  /// Which output a row's error is charged to shows only when several can fail.
  @Test
  void severalOutputsThatCanFail() {
    int count = Integer.getInteger("arrayfuse.parity.cpu.failing", 200) / 2;
    CPU.check(RandomCases.failing(SEED + 1, count).withPerProjection(3).withNumbersOnly(true))
        .assertPassed();
  }
}
