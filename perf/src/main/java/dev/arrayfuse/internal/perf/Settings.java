package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.time.Duration;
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
  /// Work that is timed.
  public interface Run {
    void run() throws IOException;
  }

  /// Repeats the work until the warm-up's time has passed.
  public void warm(Run work) throws IOException {
    for (long end = System.nanoTime() + warmUp.toNanos(); System.nanoTime() - end < 0; ) {
      work.run();
    }
  }
}
