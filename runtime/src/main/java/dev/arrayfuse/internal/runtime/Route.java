package dev.arrayfuse.internal.runtime;

import java.util.List;

/// Stages that compute every output between them, at most one on each back end.
///
/// @param fallbacks what runs elsewhere than was asked, each with its reason
record Route(List<Stage> stages, List<String> fallbacks) {
  Work work() {
    return Work.sum(stages.stream().map(Stage::work).toList());
  }
}
