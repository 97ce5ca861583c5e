package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;

/// What every measurement of a run shares.
///
/// @param runs how many warm rounds are timed
/// @param warmUp the least time for which ArrayFuse runs a case before them
/// @param progress takes a line at each step
public record Settings(
    List<Case> cases,
    Scale scale,
    Options options,
    int runs,
    Duration warmUp,
    BufferAllocator allocator,
    Consumer<String> progress) {
  private static final int MOST_SPELLS = 30;
  private static final double IDLE_SHARE = 0.1;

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

  /// Repeats the work in spells of the warm-up's length, until one in which the JIT compiler is
  /// nearly idle. A loop of the Vector API is a hundred times slower before it has been optimized.
  public void warm(Run work) throws IOException {
    for (int spell = 0; spell < MOST_SPELLS && warmUp.isPositive(); spell++) {
      long compiled = compilerMillis();
      long start = System.nanoTime();
      do {
        work.run();
      } while (System.nanoTime() - start < warmUp.toNanos());
      if ((compilerMillis() - compiled) * 1e6 < IDLE_SHARE * (System.nanoTime() - start)) {
        return;
      }
    }
  }

  private static long compilerMillis() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    return compiler != null && compiler.isCompilationTimeMonitoringSupported()
        ? compiler.getTotalCompilationTime()
        : 0;
  }
}
