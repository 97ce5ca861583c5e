package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Scale;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/// What the benchmarks share: short runs on one thread of the CPU. Each has a JVM of its own, whose
/// end frees its data.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public abstract class Defaults {
  static final Options ONE_THREAD = Options.defaults().withBackend(Backend.CPU).withWorkers(1);

  final BufferAllocator allocator = new RootAllocator();

  Task task(String label, Scale scale, Options options) {
    Case workload =
        Cases.ALL.stream().filter(each -> each.label().equals(label)).findFirst().orElseThrow();
    return Task.of(workload, workload.dataset(scale).load(scale, allocator), options);
  }
}
