package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.hof.ir.Program;
import java.util.List;
import java.util.OptionalDouble;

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

  /// How many batches it can have under way at once, each from a thread of its own.
  default int concurrency() {
    return 1;
  }

  /// Whether it has a copy of that memory, or room for that many more bytes of copies.
  default boolean mayKeep(Residency residency, long bytes) {
    return false;
  }

  /// As [#compile(Program)], but it need bring back only some of the rows.
  default Executable compile(Program program, WantedRows wanted) {
    return compile(program);
  }

  /// Measured on first use.
  Speeds speeds();

  /// The kernel source that it would build for the program.
  String source(Program program);

  /// The bytes that a kernel reads and writes in a second. It is measured at each call, on more
  /// memory than any cache holds.
  default OptionalDouble memoryBytesPerSecond() {
    return OptionalDouble.empty();
  }

  /// What the cost model knows of a device.
  ///
  /// @param upBytesPerSecond from pinned memory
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
