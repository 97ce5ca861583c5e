package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.memory.Native;

/// Probes [Chains] a window of keys at a time. It finds all the heads, and then takes one step
/// along every chain that is left. No load waits for another key's and no branch depends on a
/// match, so the cache misses overlap. One thread uses it at a time.
public final class Prober {
  private static final int WINDOW = 16;

  /// The keys that are still walking, by their place in the window, and the next link of each.
  private final int[] walking = new int[WINDOW];

  private final int[] links = new int[WINDOW];
  private final long[] firsts = new long[WINDOW];
  private final long[] seconds = new long[WINDOW];
  private final long[] heads = new long[WINDOW];

  /// Writes each key's index, or [Reduction#NONE], as an `int`.
  ///
  /// @param tables the address of a `long` for each key, which is the address of its table
  public void findWords(long tables, long keys, long found, int count) {
    for (long at = 0; at < count; at += WINDOW) {
      words(tables + 8 * at, keys + 8 * at, found + 4 * at, (int) Math.min(WINDOW, count - at));
    }
  }

  /// As [#findWords], for strings that are a `long` address and an `int` length.
  public void findBytes(long tables, long addresses, long lengths, long found, int count) {
    for (long at = 0; at < count; at += WINDOW) {
      int size = (int) Math.min(WINDOW, count - at);
      bytes(tables + 8 * at, addresses + 8 * at, lengths + 4 * at, found + 4 * at, size);
    }
  }

  private void words(long tables, long keys, long found, int size) {
    for (int key = 0; key < size; key++) {
      long hash = Chains.hash(Native.getLong(keys + 8L * key));
      heads[key] = Chains.head(Native.getLong(tables + 8L * key), hash);
    }
    loadHeads(size);
    for (int active = size, left; active > 0; active = left) {
      left = 0;
      for (int i = 0; i < active; i++) {
        int key = walking[i];
        long entry = Native.getLong(tables + 8L * key) + 8L * links[i];
        long difference = Native.getLong(entry + Chains.FIRST) ^ Native.getLong(keys + 8L * key);
        left = step(entry, difference, key, found, left);
      }
    }
  }

  private void bytes(long tables, long addresses, long lengths, long found, int size) {
    for (int key = 0; key < size; key++) {
      long address = Native.getLong(addresses + 8L * key);
      int length = Native.getInt(lengths + 4L * key);
      long first = Chains.first(address, length);
      long second = Chains.second(address, length);
      firsts[key] = first;
      seconds[key] = second;
      heads[key] =
          Chains.head(Native.getLong(tables + 8L * key), Chains.hash(first, second, length));
    }
    loadHeads(size);
    for (int active = size, left; active > 0; active = left) {
      left = 0;
      for (int i = 0; i < active; i++) {
        int key = walking[i];
        long entry = Native.getLong(tables + 8L * key) + 8L * links[i];
        int length = Native.getInt(lengths + 4L * key);
        long second = Native.getLong(entry + Chains.SECOND);
        long difference =
            (Native.getLong(entry + Chains.FIRST) ^ firsts[key])
                | (Native.getLong(entry + Chains.LENGTH) ^ length);
        if (length <= Chains.LONGEST_INLINE) {
          difference |= second ^ seconds[key];
        } else if (difference == 0 && !Chains.isSame(second, seconds[key], length)) {
          difference = 1;
        }
        left = step(entry, difference, key, found, left);
      }
    }
  }

  /// A loop of nothing but the loads, so that all of them are in flight at once.
  private void loadHeads(int size) {
    for (int key = 0; key < size; key++) {
      links[key] = Native.getInt(heads[key]);
      walking[key] = key;
    }
  }

  /// Notes what one entry says of a key, and returns how many keys walk on.
  private int step(long entry, long difference, int key, long found, int left) {
    int missed = (int) ((difference | -difference) >> 63);
    long linkAndIndex = Native.getLong(entry);
    Native.putInt(found + 4L * key, ((int) (linkAndIndex >> 32) | missed) & Reduction.NONE);
    int next = (int) linkAndIndex & missed;
    walking[left] = key;
    links[left] = next;
    return left + (-next >>> 31);
  }
}
