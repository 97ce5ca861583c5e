package dev.arrayfuse.internal.perf.engine;

import java.util.Collections;
import java.util.List;

/// The figures of some runs of one piece of work, of which less is better.
public record Runs(List<Double> figures) {
  public double best() {
    return Collections.min(figures);
  }

  public double worst() {
    return Collections.max(figures);
  }

  /// By what percentage the worst is over the best.
  public double spread() {
    return best() == 0 ? 0 : 100 * (worst() / best() - 1);
  }

  /// Whether the two are too close to say which is better.
  public boolean overlaps(Runs other) {
    return best() <= other.worst() && other.best() <= worst();
  }

  public Runs times(double factor) {
    return new Runs(figures.stream().map(figure -> figure * factor).toList());
  }
}
