package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Reduction;

/// Probes [Chains] a window of keys at a time. It finds all the heads, and then takes one step
/// along every chain. No load waits for another key's and no branch depends on a match, so the
/// cache misses overlap. The few keys that must walk on resume beside the next window's, since a
/// step of their own would take as long as a full one. One thread uses it at a time.
public final class Prober {
  /// With 16, a table far beyond the cache takes half as long again: each step waits out one whole
  /// miss.
  private static final int WINDOW = 64;

  /// The keys that may walk at once: a new window, and as many that are left over.
  private static final int WALKERS = 2 * WINDOW;

  /// For each key that is walking: its position, its entry's address, and a string's two words.
  private final int[] positions = new int[WALKERS];

  private final long[] entries = new long[WALKERS];
  private final long[] firsts = new long[WALKERS];
  private final long[] seconds = new long[WALKERS];

  /// What its entry holds: the link and index, and 0 if the key is the same.
  private final long[] links = new long[WALKERS];

  private final long[] differences = new long[WALKERS];

  /// Writes each key's index, or [Reduction#NONE], as an `int`.
  ///
  /// @param tables the address of a `long` for each key, which is the address of its table
  public void findWords(long tables, long keys, long found, int count) {
    for (int next = 0, active = 0; next < count || active > 0; ) {
      int size = active > WINDOW ? 0 : Math.min(WINDOW, count - next);
      startWords(tables, keys, next, active, size);
      next += size;
      compareWords(keys, active + size);
      active = step(tables, found, active + size, false);
    }
  }

  /// As [#findWords], for strings that are a `long` address and an `int` length.
  public void findBytes(long tables, long addresses, long lengths, long found, int count) {
    for (int next = 0, active = 0; next < count || active > 0; ) {
      int size = active > WINDOW ? 0 : Math.min(WINDOW, count - next);
      startBytes(tables, addresses, lengths, next, active, size);
      next += size;
      compareBytes(lengths, active + size);
      active = step(tables, found, active + size, true);
    }
  }

  private void startWords(long tables, long keys, int next, int active, int size) {
    for (int i = 0; i < size; i++) {
      long hash = Chains.hash(Native.getLong(keys + 8L * (next + i)));
      entries[active + i] = Chains.head(Native.getLong(tables + 8L * (next + i)), hash);
    }
    followHeads(tables, next, active, size);
  }

  private void startBytes(
      long tables, long addresses, long lengths, int next, int active, int size) {
    for (int i = 0; i < size; i++) {
      long address = Native.getLong(addresses + 8L * (next + i));
      int length = Native.getInt(lengths + 4L * (next + i));
      long first = Chains.first(address, length);
      long second = Chains.second(address, length);
      firsts[active + i] = first;
      seconds[active + i] = second;
      long hash = Chains.hash(first, second, length);
      entries[active + i] = Chains.head(Native.getLong(tables + 8L * (next + i)), hash);
    }
    followHeads(tables, next, active, size);
  }

  /// A loop of little but the loads, so that all of them are in flight at once.
  private void followHeads(long tables, int next, int active, int size) {
    for (int i = 0; i < size; i++) {
      long table = Native.getLong(tables + 8L * (next + i));
      entries[active + i] = table + 8L * Native.getInt(entries[active + i]);
      positions[active + i] = next + i;
    }
  }

  private void compareWords(long keys, int active) {
    for (int i = 0; i < active; i++) {
      long entry = entries[i];
      links[i] = Native.getLong(entry);
      differences[i] =
          Native.getLong(entry + Chains.FIRST) ^ Native.getLong(keys + 8L * positions[i]);
    }
  }

  private void compareBytes(long lengths, int active) {
    for (int i = 0; i < active; i++) {
      long entry = entries[i];
      int length = Native.getInt(lengths + 4L * positions[i]);
      long second = Native.getLong(entry + Chains.SECOND);
      long difference =
          (Native.getLong(entry + Chains.FIRST) ^ firsts[i])
              | (Native.getLong(entry + Chains.LENGTH) ^ length);
      if (length <= Chains.LONGEST_INLINE) {
        difference |= second ^ seconds[i];
      } else if (difference == 0 && !Chains.isSame(second, seconds[i], length)) {
        difference = 1;
      }
      links[i] = Native.getLong(entry);
      differences[i] = difference;
    }
  }

  /// Notes what their entries say of the keys, and returns how many walk on.
  private int step(long tables, long found, int active, boolean ofBytes) {
    int left = 0;
    for (int i = 0; i < active; i++) {
      int position = positions[i];
      int missed = (int) ((differences[i] | -differences[i]) >> 63);
      Native.putInt(found + 4L * position, ((int) (links[i] >> 32) | missed) & Reduction.NONE);
      int next = (int) links[i] & missed;
      positions[left] = position;
      entries[left] = Native.getLong(tables + 8L * position) + 8L * next;
      if (ofBytes) {
        firsts[left] = firsts[i];
        seconds[left] = seconds[i];
      }
      left += -next >>> 31;
    }
    return left;
  }
}
