package dev.arrayfuse.internal.gpu.launch;

import java.util.List;

/// Finds the devices of a launcher that is not in every build.
public interface LauncherFinder {
  /// Its devices, given those that OpenCL itself reports; in both lists the best come first.
  List<Launcher> find(List<Launcher> openCl);
}
