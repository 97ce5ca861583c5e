package dev.arrayfuse.internal.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.parity.trial.Setup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// All that a check has found so far.
public record Findings(Setup setup, Totals totals, List<Verdict> verdicts) {
  /// What was compared.
  ///
  /// @param failedRows the rows for which the reference raises an error
  /// @param lambdas the higher-order functions of the `GPU` runs, once for each batch
  public record Totals(
      long projections,
      long expressions,
      long rows,
      long failedRows,
      long lambdas,
      long lambdasOnDevice) {
    static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0);

    Totals plus(Totals more) {
      return new Totals(
          projections + more.projections,
          expressions + more.expressions,
          rows + more.rows,
          failedRows + more.failedRows,
          lambdas + more.lambdas,
          lambdasOnDevice + more.lambdasOnDevice);
    }
  }

  /// How one back end did on one projection.
  public record Verdict(String projection, Backend backend, @Nullable Mismatch mismatch) {}

  /// A difference, with the smallest case found that shows it.
  ///
  /// @param settings the options and parameters, as arguments of the command
  /// @param schema in Spark's DDL
  /// @param rows the first few, each as a list of values
  public record Mismatch(
      String projection,
      Backend backend,
      Difference difference,
      List<String> select,
      String settings,
      String schema,
      int rowCount,
      List<String> rows,
      String remark,
      String command) {}

  public List<Mismatch> mismatches() {
    return verdicts.stream().flatMap(verdict -> Stream.ofNullable(verdict.mismatch())).toList();
  }

  /// Why the demand for a device or a GPU is not met, if there is one.
  public Optional<String> unmetDemand() {
    Device device = setup.device();
    if (device == null) {
      return setup.needsDevice() || setup.needsGpu()
          ? Optional.of("The GPU back end is required, but " + setup.whyNoDevice())
          : Optional.empty();
    }
    if (setup.needsGpu() && !device.isGpu()) {
      return Optional.of("A GPU is required, but " + device.name() + " is not one.");
    }
    return setup.needsGpu() && totals.lambdasOnDevice() == 0
        ? Optional.of("A GPU is required, but no lambda ran on it.")
        : Optional.empty();
  }

  public boolean passed() {
    return mismatches().isEmpty() && unmetDemand().isEmpty();
  }
}
