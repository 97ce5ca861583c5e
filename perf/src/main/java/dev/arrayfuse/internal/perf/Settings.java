package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;

/// What every measurement of a run shares.
///
/// @param runs how many warm rounds are timed
/// @param warmUp for how long ArrayFuse runs a case before them, so that the JIT compiler is done
/// @param progress takes a line at each step
public record Settings(
    List<Case> cases,
    Scale scale,
    Options options,
    int runs,
    Duration warmUp,
    BufferAllocator allocator,
    Consumer<String> progress) {
  /// Work that is repeated.
  public interface Run {
    void run() throws IOException;
  }

  /// Work that gives a figure of itself, of which less is better.
  public interface Sample {
    double take() throws IOException;
  }

  public List<Case> headlineCases() {
    return cases.stream().filter(Cases.HEADLINE::contains).toList();
  }

  /// Warms each up, lets them take turns for all the runs, and returns the least figure of each.
  public double[] alternate(Sample... samples) throws IOException {
    for (Sample sample : samples) {
      warm(sample::take);
    }
    double[] least = new double[samples.length];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < samples.length; i++) {
        least[i] = Math.min(least[i], samples[i].take());
      }
    }
    return least;
  }

  /// Repeats the work until the warm-up's time has passed.
  public void warm(Run work) throws IOException {
    for (long end = System.nanoTime() + warmUp.toNanos(); System.nanoTime() - end < 0; ) {
      work.run();
    }
  }
}
