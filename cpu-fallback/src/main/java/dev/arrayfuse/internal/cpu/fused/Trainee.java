package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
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

  private static final int OPERATIONS_PER_DIVISION = 8;
  private static final int OPERATIONS_PER_TOTAL = 4;
  private static final int OPERATIONS_PER_STEP = 6;
  private static final long CLOCK_NANOS = 100;
  private static final long PATIENCE_NANOS = 3_000_000_000L;

  /// The vectors in each dummy segment, with every way through the loop among them.
  private static final int[] SEGMENT_VECTORS = {1, 6, 2, 9, 4, 10};

  /// Calls that return at once count towards compiling too. They put the loop first in the queue,
  /// ahead of the Vector API's slow paths, which every real call makes hotter.
  private static final int EMPTY_CALLS = 2000;

  private static final Tile EMPTY = new Tile(0);
  private static final long DUMMY_BYTES = 8192;
  private static final long DUMMY_INPUT = Arena.global().allocate(2 * DUMMY_BYTES, 64).address();
  private static final long DUMMY_OUTPUT = DUMMY_INPUT + DUMMY_BYTES;

  private final Recipe recipe;
  private final Lock lock = new ReentrantLock();
  private volatile @Nullable VectorLoop loop;
  private volatile boolean isFast;
  private volatile long spentNanos;

  private Trainee(Recipe recipe) {
    this.recipe = recipe;
  }

  public static Trainee of(Recipe recipe) {
    String key = recipe.key();
    synchronized (KEPT) {
      Trainee kept = KEPT.get(key);
      Trainee trainee = kept != null ? kept : new Trainee(recipe);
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
      written = VectorLoopWriter.write(recipe);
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
    Tile tile = new Tile(SEGMENT_VECTORS.length);
    for (int vectors : SEGMENT_VECTORS) {
      tile.add(tile.segments, 0, vectors * recipe.lanes() - tile.segments % 2);
    }
    double fastNanos =
        CLOCK_NANOS + FAST_NANOS_PER_OPERATION * operations() * tile.size / recipe.lanes();
    long[] slots = new long[recipe.slots()];
    int inputs = recipe.inputs().size();
    long start = System.nanoTime();
    long now;
    do {
      Arrays.fill(slots, 0, inputs, DUMMY_INPUT);
      Arrays.fill(slots, inputs, slots.length, DUMMY_OUTPUT);
      long before = System.nanoTime();
      written.run(slots, tile);
      now = System.nanoTime();
      isFast = now - before < fastNanos;
      for (int call = 0; call < EMPTY_CALLS; call++) {
        written.run(slots, EMPTY);
      }
    } while (!isFast && now - start < nanos);
    spentNanos += System.nanoTime() - start;
  }

  private long operations() {
    return OPERATIONS_PER_STEP
        + recipe.strands.stream()
            .mapToLong(strand -> operations(strand) * recipe.lanes() / strand.lanes())
            .sum();
  }

  private static long operations(Strand strand) {
    long divisions =
        strand.values().stream()
            .filter(v -> v.operandOf(Op.DIV, 0) != null || v.operandOf(Op.SQRT, 0) != null)
            .count();
    long totals = strand.effects().stream().filter(Effect.Total.class::isInstance).count();
    long constants = strand.values().stream().filter(Value::isConstant).count();
    return strand.size()
        - constants
        + OPERATIONS_PER_DIVISION * divisions
        + OPERATIONS_PER_TOTAL * totals;
  }
}
