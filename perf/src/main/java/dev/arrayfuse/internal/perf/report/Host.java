package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.cpu.CpuEngine;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// What a run was measured on.
///
/// @param cores those that the process may use
/// @param hasGpu false also for a CPU that poses as a device
public record Host(
    String processor,
    int cores,
    String system,
    String jdk,
    String vectors,
    String device,
    boolean hasGpu) {
  public static Host describe() {
    Device best = Devices.discover().devices().stream().findFirst().orElse(null);
    return new Host(
        processorName(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        System.getProperty("java.vm.vendor") + " " + Runtime.version(),
        new CpuEngine().name(),
        best == null ? "none" : best.name() + (best.isGpu() ? "" : ", which is not a GPU"),
        best != null && best.isGpu());
  }

  private static String processorName() {
    String architecture = System.getProperty("os.arch", "unknown");
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException _) {
      return architecture;
    }
  }
}
