package dev.arrayfuse.internal.gpu.opencl;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Finds the OpenCL devices. Where there is no driver it loads no library, and so takes no time.
public final class OpenClDrivers {
  private static final String INSTALL =
      " Install the GPU vendor's OpenCL driver and the OpenCL loader (Debian: ocl-icd-libopencl1),"
          + " or PoCL (pocl-opencl-icd) to run the kernels on the CPU. With NVIDIA's driver,"
          + " /etc/OpenCL/vendors/nvidia.icd must hold the line libnvidia-opencl.so.1.";

  private static final String OS = System.getProperty("os.name", "");

  /// What the search gave.
  ///
  /// @param launchers the best first
  /// @param advice what to do if there are none
  public record Found(List<Launcher> launchers, String advice) {}

  private OpenClDrivers() {}

  public static Found find() {
    if (driverNames().isEmpty()) {
      return none("No OpenCL driver is installed.");
    }
    if (!OS.startsWith("Windows")) {
      Signals.beforeLoadingDrivers();
    }
    List<String> refusals = new ArrayList<>(List.of("OpenCL has no usable device."));
    // The libraries are loaded by name and may be absent, or built for another processor.
    try {
      List<Launcher> launchers = OpenClPlatforms.launchers(OS.equals("Linux"), refusals);
      Signals.afterLoadingDrivers();
      return launchers.isEmpty() ? none(String.join(" ", refusals)) : new Found(launchers, "");
    } catch (LinkageError | DeviceException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      return none("OpenCL could not be loaded (" + cause.getMessage() + ").");
    }
  }

  private static Found none(String reason) {
    return new Found(List.of(), reason.concat(INSTALL));
  }

  /// False if there is no driver but PoCL, which takes long to load and only stands in for a GPU.
  public static boolean mayHaveGpu() {
    return driverNames().stream().anyMatch(name -> !name.startsWith("pocl"));
  }

  /// Looks where the loader would. A driver that only the loader can tell has the empty name.
  private static List<String> driverNames() {
    if (OS.startsWith("Windows")) {
      return new File(System.getenv("SystemRoot"), "System32/OpenCL.dll").exists()
          ? List.of("")
          : List.of();
    }
    if (!OS.equals("Linux") || System.getenv("OCL_ICD_FILENAMES") != null) {
      return List.of("");
    }
    String chosen = System.getenv("OCL_ICD_VENDORS");
    if (chosen != null && !chosen.isEmpty()) {
      // It names a folder of drivers, or else one driver.
      return new File(chosen).isDirectory() ? entries(chosen) : List.of("");
    }
    return entries(
        Objects.requireNonNullElse(System.getenv("OPENCL_VENDOR_PATH"), "/etc/OpenCL/vendors"));
  }

  private static List<String> entries(String folder) {
    String[] entries = new File(folder).list();
    return entries == null ? List.of() : List.of(entries);
  }
}
