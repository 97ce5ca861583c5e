package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.hof.ir.Program;
import java.util.List;

/// A back end on the far side of a bus.
public interface Device extends Engine {
  /// False for a CPU that poses as a device, such as PoCL's, and for a simulator.
  boolean isGpu();

  /// "OpenCL" or "TornadoVM".
  String launcher();

  /// The optional features that it does not have, in words.
  List<String> missingFeatures();

  /// The most memory that one batch may use on it, in bytes.
  long memoryBytes();

  /// Measured on first use.
  Speeds speeds();

  /// The kernel source that it would build for the program.
  String source(Program program);

  /// What the cost model knows of a device.
  ///
  /// @param launchSeconds the fixed cost of one launch or transfer that is waited for
  /// @param operationsPerSecond element-wise IR operations, on the whole device
  /// @param buildSeconds from the source of a small program to its first result
  record Speeds(
      double upBytesPerSecond,
      double downBytesPerSecond,
      double launchSeconds,
      double operationsPerSecond,
      double buildSeconds) {}
}
