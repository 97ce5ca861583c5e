package dev.arrayfuse.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.parity.Findings;
import dev.arrayfuse.internal.parity.Reports;
import java.util.List;

/// What a [Parity] check compared, and what differed.
public final class ParityReport {
  private final Findings findings;

  ParityReport(Findings findings) {
    this.findings = findings;
  }

  /// Whether nothing differed, and any demand for a device was met.
  public boolean passed() {
    return findings.passed();
  }

  /// Throws an `AssertionError` with [#text] unless the check passed.
  public void assertPassed() {
    if (!passed()) {
      throw new AssertionError(text());
    }
  }

  /// The back ends that were compared with the reference.
  public List<Backend> backends() {
    return findings.setup().backends();
  }

  public long expressions() {
    return findings.totals().expressions();
  }

  /// Input rows, summed over the projections.
  public long rows() {
    return findings.totals().rows();
  }

  /// How many higher-order functions the device ran, counting each once for every batch.
  public long lambdasOnDevice() {
    return findings.totals().lambdasOnDevice();
  }

  /// Each mismatch in words: what differed, the shrunk case, and the command that repeats it.
  public List<String> mismatches() {
    return findings.mismatches().stream().map(Reports::text).toList();
  }

  /// The mismatches and a summary, for a person.
  public String text() {
    return Reports.text(findings);
  }

  /// One test case for each projection and back end.
  public String junitXml() {
    return Reports.junitXml(findings);
  }

  public String json() {
    return Reports.json(findings);
  }

  @Override
  public String toString() {
    return text();
  }
}
