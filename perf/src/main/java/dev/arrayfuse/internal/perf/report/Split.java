package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Runs;
import java.util.List;

/// Where a case's time goes on the device, through one launcher.
///
/// @param overlappedMs each run with all workers
/// @param busMs what its bytes take on the bus, in the direction that takes longer
/// @param allCoresMs each run on the CPU with all workers
public record Split(
    String launcher,
    double uploadMs,
    double kernelsMs,
    double downloadMs,
    double totalMs,
    Verdict checksums,
    List<Double> overlappedMs,
    double busMs,
    List<Double> allCoresMs) {
  Runs overlapped() {
    return new Runs(overlappedMs);
  }

  Runs allCores() {
    return new Runs(allCoresMs);
  }
}
