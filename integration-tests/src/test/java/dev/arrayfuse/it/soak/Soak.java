package dev.arrayfuse.it.soak;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.gpu.Wrapped;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.it.EagerLoops;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

/// Eight threads share projectors and compile new ones, and what the process holds must level off.
/// `docs/testing.md` has the command.
class Soak {
  private static final int THREADS = 8;
  private static final int SAMPLES = 20;

  private final Backend backend =
      Backend.valueOf(System.getProperty("arrayfuse.soak.backend", "CPU"));
  private final Duration length = Duration.ofSeconds(Long.getLong("arrayfuse.soak.seconds", 600));
  private final Wrapped counted =
      new Wrapped() {
        @Override
        protected boolean buildsAnew() {
          return true;
        }
      };
  private final AtomicBoolean stop = new AtomicBoolean();

  /// A sample waits for the steps in progress, whose data would otherwise be most of the heap.
  private final ReadWriteLock betweenSteps = new ReentrantReadWriteLock(true);

  @Test
  void resourcesLevelOff() throws Exception {
    // Left to itself, the CPU would generate no class for a projection that sees so little data.
    System.getProperties().putIfAbsent(EagerLoops.PROPERTY, "always");
    Device device = backend == Backend.GPU ? counted.device() : null;
    List<Usage> samples;
    // Closing the allocator raises if a buffer is left.
    try (BufferAllocator allocator = new RootAllocator();
        Load load = new Load(backend, device, allocator)) {
      samples = sampleUnder(load);
      System.out.println(backend + ": " + load.totals());
      assertTrue(load.ranOnItsBackend(), "no lambda ran on " + backend);
    }
    assertEquals(0, counted.programs(), "programs left on the device");
    assertEquals(0, counted.buffers(), "buffers left on the device");
    assertAll(
        Usage.MEASURES.stream().map(measure -> () -> Usage.assertLevelsOff(measure, samples)));
  }

  private List<Usage> sampleUnder(Load load) throws Exception {
    List<Usage> samples = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
      List<Future<Integer>> running =
          IntStream.range(0, THREADS)
              .mapToObj(seed -> threads.submit(() -> work(load, seed)))
              .toList();
      try {
        System.out.println(Usage.heading());
        while (samples.size() < SAMPLES && !stop.get()) {
          Thread.sleep(length.dividedBy(SAMPLES));
          betweenSteps.writeLock().lock();
          try {
            samples.add(Usage.now(counted));
          } finally {
            betweenSteps.writeLock().unlock();
          }
          System.out.println(samples.getLast());
        }
      } finally {
        stop.set(true);
      }
      for (Future<Integer> thread : running) {
        assertTrue(thread.get() > 0, "a thread was starved");
      }
    }
    return samples;
  }

  private int work(Load load, int seed) throws IOException {
    Random random = new Random(seed);
    int steps = 0;
    try {
      for (; !stop.get(); steps++) {
        betweenSteps.readLock().lock();
        try {
          load.step(random);
        } finally {
          betweenSteps.readLock().unlock();
        }
      }
    } finally {
      stop.set(true);
    }
    return steps;
  }
}
