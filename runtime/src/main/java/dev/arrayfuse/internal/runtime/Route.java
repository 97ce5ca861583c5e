package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Backend;
import java.util.List;

/// Stages that compute every output between them, at most one on each back end.
///
/// @param fallbacks what runs elsewhere than was asked, each with its reason
record Route(List<Stage> stages, List<String> fallbacks) {
  boolean usesDevice() {
    for (Stage stage : stages) {
      if (stage.backend() == Backend.GPU) {
        return true;
      }
    }
    return false;
  }

  /// How many loops over arrays run on that back end.
  int loops(Backend backend) {
    return stages.stream()
        .filter(stage -> stage.backend() == backend)
        .mapToInt(
            stage -> stage instanceof KernelStage kernels ? Loops.overRows(kernels.program()) : 0)
        .sum();
  }

  Work work() {
    return Work.sum(stages.stream().map(Stage::work).toList());
  }
}
