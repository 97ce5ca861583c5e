package dev.arrayfuse.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.parity.Harness;
import dev.arrayfuse.internal.parity.trial.Setup;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Runs projections on [Backend#REFERENCE] and on other back ends, and compares their values bit
/// for bit, their nulls, their types and their errors. It is immutable.
///
/// ```java
/// @Test
/// void theGpuAgrees() {
///   Parity.defaults().withRequireGpu(true).check(RandomCases.of(42, 200)).assertPassed();
/// }
/// ```
public final class Parity {
  private final List<Backend> backends;
  private final boolean requireGpu;
  private final List<String> inputArguments;
  private final Consumer<ParityReport> progress;

  private Parity(
      List<Backend> backends,
      boolean requireGpu,
      List<String> inputArguments,
      Consumer<ParityReport> progress) {
    this.backends = backends;
    this.requireGpu = requireGpu;
    this.inputArguments = inputArguments;
    this.progress = progress;
  }

  /// Checks `CPU`, and `GPU` too if there is a device. The report says which.
  public static Parity defaults() {
    return new Parity(List.of(), false, List.of("--input", "FILE"), _ -> {});
  }

  /// The back ends to compare with the reference. If `GPU` is among them and there is no device,
  /// the check fails.
  public Parity withBackends(Backend... backends) {
    List<Backend> others =
        List.of(backends).stream().distinct().filter(each -> each != Backend.REFERENCE).toList();
    if (others.isEmpty()) {
      throw new IllegalArgumentException("parity needs a back end other than REFERENCE");
    }
    return new Parity(others, requireGpu, inputArguments, progress);
  }

  /// True fails the check unless the device is a real GPU, and a lambda ran on it.
  public Parity withRequireGpu(boolean requireGpu) {
    return new Parity(backends, requireGpu, inputArguments, progress);
  }

  /// The arguments that name the reader's data, such as `--input` and a path, for the command that
  /// repeats a mismatch.
  public Parity withInputArguments(List<String> arguments) {
    return new Parity(backends, requireGpu, List.copyOf(arguments), progress);
  }

  /// Hands over the report so far after each batch, on the caller's thread.
  public Parity withProgress(Consumer<ParityReport> progress) {
    return new Parity(
        backends, requireGpu, inputArguments, Objects.requireNonNull(progress, "progress"));
  }

  /// Checks random expressions on generated data.
  public ParityReport check(RandomCases cases) {
    return new ParityReport(harness().check(cases.recipe()));
  }

  /// Checks a select list on every batch of the reader, which it leaves open. A back end is dropped
  /// after its first mismatch.
  ///
  /// @param options as for `Projector.compile`, except that their back end is ignored
  /// @param parameters as for `Projector.bind`
  /// @param allocator the reader's, or another with the same root
  /// @throws dev.arrayfuse.ArrayFuseException if the expressions do not compile, or the data is
  ///   corrupt. Rows that fail are compared like any others, and raise nothing.
  public ParityReport check(
      ArrowReader input,
      List<String> select,
      Options options,
      Map<String, ?> parameters,
      BufferAllocator allocator)
      throws IOException {
    return new ParityReport(
        harness().check(input, inputArguments, select, options, parameters, allocator));
  }

  private Harness harness() {
    return new Harness(
        Setup.discover(backends, requireGpu),
        findings -> progress.accept(new ParityReport(findings)));
  }
}
