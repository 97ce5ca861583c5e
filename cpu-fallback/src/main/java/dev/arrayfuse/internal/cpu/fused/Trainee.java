package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// A generated loop on its way to being fast. Until the JIT compiler has optimized it, it is a
/// hundred times slower than the primitives, so it is run on a few dummy values and timed. One that
/// never gets fast, for want of an instruction or of the compiler, is never used.
public final class Trainee {
  private static final int MOST_KEPT = 512;

  /// Projections that do the same share their loops, and so does one that is compiled again.
  private static final SequencedMap<String, Trainee> KEPT = new LinkedHashMap<>();

  /// An optimized operation takes a fraction of this, and one that allocates its vector many times.
  private static final double FAST_NANOS_PER_OPERATION = 2;

  private static final long CLOCK_NANOS = 100;
  private static final int TRIES = 8;

  /// A busy machine slows a loop by less than this, and the loss of its code by more.
  private static final int TOLERATED_SLOWDOWN = 4;

  private static final long PATIENCE_NANOS = 3_000_000_000L;

  /// Calls that return at once count towards compiling too. They put the loop first in the queue,
  /// ahead of the Vector API's slow paths, which every real call makes hotter.
  private static final int EMPTY_CALLS = 2000;

  private static final Tile EMPTY = new Tile(0);
  private static final long DUMMY_INPUT =
      Arena.global().allocate(3L * Blueprint.DUMMY_BYTES, 64).address();
  private static final long DUMMY_OUTPUT = DUMMY_INPUT + Blueprint.DUMMY_BYTES;
  private static final long DUMMY_CHOICES = DUMMY_OUTPUT + Blueprint.DUMMY_BYTES;

  static {
    SplittableRandom random = new SplittableRandom(1);
    for (int at = 0; at < Blueprint.DUMMY_BYTES; at += Integer.BYTES) {
      Native.putInt(DUMMY_CHOICES + at, random.nextInt(4) == 0 ? -1 : 0);
    }
  }

  private final Blueprint blueprint;
  private final Lock lock = new ReentrantLock();
  private volatile @Nullable VectorLoop loop;
  private volatile boolean isFast;
  private volatile long spentNanos;

  private Trainee(Blueprint blueprint) {
    this.blueprint = blueprint;
  }

  public static Trainee of(Blueprint blueprint) {
    String key = blueprint.key();
    synchronized (KEPT) {
      Trainee kept = KEPT.get(key);
      Trainee trainee = kept != null ? kept : new Trainee(blueprint);
      KEPT.putLast(key, trainee);
      if (KEPT.size() > MOST_KEPT) {
        KEPT.pollFirstEntry();
      }
      return trainee;
    }
  }

  public boolean isFast() {
    return isFast;
  }

  /// Whether it is still slow after so much training that it will probably stay so.
  public boolean isStubborn() {
    return !isFast && spentNanos > PATIENCE_NANOS;
  }

  /// The loop, whether it is fast or not.
  public VectorLoop loop() {
    VectorLoop written = loop;
    return written != null ? written : write();
  }

  private synchronized VectorLoop write() {
    VectorLoop written = loop;
    if (written == null) {
      written = blueprint.write();
      loop = written;
    }
    return written;
  }

  /// Runs the loop on dummy values for about that long, unless another thread is doing so.
  public void train(long nanos) {
    if (!isFast && lock.tryLock()) {
      try {
        rehearse(loop(), nanos);
      } finally {
        lock.unlock();
      }
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes.
  private void rehearse(VectorLoop written, long nanos) {
    Blueprint.Drill drill = blueprint.drill(DUMMY_INPUT, DUMMY_OUTPUT, DUMMY_CHOICES);
    long[] slots = drill.slots().clone();
    long start = System.nanoTime();
    do {
      isFast = passes(written, drill, 1);
      for (int call = 0; call < EMPTY_CALLS; call++) {
        written.run(slots, EMPTY);
      }
    } while (!isFast && System.nanoTime() - start < nanos);
    spentNanos += System.nanoTime() - start;
  }

  /// Finds out whether a loop that was fast still is. Several tries rule out a cold cache.
  void examine() {
    if (isFast && lock.tryLock()) {
      try {
        Blueprint.Drill drill = blueprint.drill(DUMMY_INPUT, DUMMY_OUTPUT, DUMMY_CHOICES);
        boolean passed = false;
        for (int tried = 0; tried < TRIES && !passed; tried++) {
          passed = passes(loop(), drill, TOLERATED_SLOWDOWN);
        }
        isFast = passed;
      } finally {
        lock.unlock();
      }
    }
  }

  private static boolean passes(VectorLoop written, Blueprint.Drill drill, int slowdown) {
    long[] slots = drill.slots().clone();
    long start = System.nanoTime();
    written.run(slots, drill.tile());
    return System.nanoTime() - start
        < slowdown * (CLOCK_NANOS + FAST_NANOS_PER_OPERATION * drill.operations());
  }
}
