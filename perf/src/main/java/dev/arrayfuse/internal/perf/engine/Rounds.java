package dev.arrayfuse.internal.perf.engine;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;

/// How work is warmed up and timed.
public record Rounds(int runs, Duration warmUp) {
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

  /// Warms each up, lets them take turns for all the runs, and returns the figures of each.
  public Runs[] alternate(Sample... samples) throws IOException {
    for (Sample sample : samples) {
      warm(sample::take);
    }
    Runs[] all = new Runs[samples.length];
    Arrays.setAll(all, _ -> new Runs(new ArrayList<>()));
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < samples.length; i++) {
        all[i].figures().add(samples[i].take());
      }
    }
    return all;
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
