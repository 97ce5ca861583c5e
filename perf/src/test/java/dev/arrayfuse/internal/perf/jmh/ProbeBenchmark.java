package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.hash.Chains;
import dev.arrayfuse.internal.hof.hash.Prober;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Probes in windows against one key at a time. A table of 16 million keys takes 384 MiB, and one
/// of a thousand fits the first cache.
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ProbeBenchmark.TILE)
public class ProbeBenchmark extends Defaults {
  static final int TILE = 4096;

  /// So many that a key has left the cache when it comes again.
  private static final int TILES = 1024;

  @Param({"1000", "16000000"})
  public int keys;

  @Param({"50", "100"})
  public int percentFound;

  private final Prober prober = new Prober();
  private long table;
  private long tables;
  private long probes;
  private long found;
  private int next;

  @Setup
  public void build() {
    Workspace memory = new Workspace(allocator);
    table = memory.scratch(8 * Chains.words(keys, false));
    Chains.clear(table, keys);
    for (int key = 0; key < keys; key++) {
      Chains.addWord(table, key, key);
    }
    SplittableRandom random = new SplittableRandom(1);
    probes = memory.scratch(8L * TILE * TILES);
    for (long i = 0; i < (long) TILE * TILES; i++) {
      Native.putLong(probes + 8 * i, random.nextLong(100L * keys / percentFound));
    }
    tables = memory.scratch(8L * TILE);
    for (long i = 0; i < TILE; i++) {
      Native.putLong(tables + 8 * i, table);
    }
    found = memory.scratch(4L * TILE);
  }

  @Benchmark
  public void inWindows() {
    prober.findWords(tables, nextTile(), found, TILE);
  }

  @Benchmark
  public void oneAtATime() {
    long tile = nextTile();
    for (long i = 0; i < TILE; i++) {
      Native.putInt(found + 4 * i, Chains.findWord(table, Native.getLong(tile + 8 * i)));
    }
  }

  private long nextTile() {
    next = (next + 1) % TILES;
    return probes + 8L * TILE * next;
  }
}
