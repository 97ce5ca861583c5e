package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.hash.Chains;
import dev.arrayfuse.internal.hof.hash.IndexList;
import dev.arrayfuse.internal.hof.hash.Ranker;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Builds a hash table or an order for each position of the parent's tile. They lie side by side in
/// one buffer, which the parent's next tile uses again.
public final class Arrange extends Instruction {
  private final Frame parent;
  private final Register results;
  private final Register length;
  private final Supplier<OutputBuffer> memory;
  private final boolean ofBytes;

  /// Null for tables.
  private final @Nullable Ranker ranker;

  /// @param length the parent's register for the number of its elements
  /// @param operands where to keep, the validity, and the key
  public Arrange(
      Frame frame,
      Frame parent,
      Arrangement arrangement,
      Register results,
      Register length,
      Supplier<OutputBuffer> memory,
      List<Register> operands) {
    super(frame, operands);
    this.parent = parent;
    this.results = results;
    this.length = length;
    this.memory = memory;
    ofBytes = operands.size() == 4;
    ranker = arrangement == Arrangement.TABLE ? null : new Ranker(arrangement, ofBytes);
  }

  @Override
  protected void begin() {
    long lengths = length.dense();
    int parents = parent.tile.size;
    long words = 0;
    for (int i = 0; i < parents; i++) {
      words += words(Native.getInt(lengths + 4L * i));
    }
    parent.tile.arrangedBytes += 8 * words;
    long next = memory.get().reserve(words);
    long addresses = results.allocate();
    for (int i = 0; i < parents; i++) {
      int count = Native.getInt(lengths + 4L * i);
      long target = next + 8 * IndexList.words(count);
      Native.putLong(addresses + 8L * i, target);
      // The others are cleared as they are filled, while they are in the cache.
      if (count == 0) {
        clear(target, 0);
      }
      next += 8 * words(count);
    }
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    Register keep = registers.get(0);
    Register valid = registers.get(1);
    boolean takesAll = keep.isUniform(1) && valid.isUniform(1);
    long kept = takesAll ? 0 : keep.dense();
    long present = takesAll ? 0 : valid.dense();
    long keys = registers.get(2).dense();
    long lengths = ofBytes ? registers.get(3).dense() : 0;
    long counts = length.dense();
    for (int segment = 0; segment < tile.segments; segment++) {
      long target = Native.getLong(results.operand() + 8L * tile.parent[segment]);
      int count = Native.getInt(counts + 4L * tile.parent[segment]);
      if (ranker == null) {
        hash(segment, target, count, kept, present, keys, lengths);
      } else {
        rank(ranker, segment, target, count, kept, present, keys, lengths);
      }
    }
  }

  @Override
  protected void end() {
    if (ranker != null) {
      ranker.trim();
    }
  }

  private void hash(
      int segment, long table, int count, long kept, long present, long keys, long lengths) {
    Tile tile = frame.tile;
    int index = tile.first[segment];
    if (index == 0) {
      clear(table, count);
    }
    for (int i = tile.begin[segment], end = tile.begin[segment + 1]; i < end; i++, index++) {
      if (isSet(kept, i) && isSet(present, i)) {
        long key = Native.getLong(keys + 8L * i);
        IndexList.set(
            table,
            index,
            ofBytes
                ? Chains.addBytes(table, index, key, Native.getInt(lengths + 4L * i))
                : Chains.addWord(table, index, key));
      }
    }
  }

  private void rank(
      Ranker sorter,
      int segment,
      long order,
      int count,
      long kept,
      long present,
      long keys,
      long lengths) {
    Tile tile = frame.tile;
    int index = tile.first[segment];
    if (index == 0) {
      sorter.begin(count);
    }
    for (int i = tile.begin[segment], end = tile.begin[segment + 1]; i < end; i++, index++) {
      if (!isSet(kept, i)) {
        continue;
      }
      if (isSet(present, i)) {
        sorter.add(
            index, Native.getLong(keys + 8L * i), ofBytes ? Native.getInt(lengths + 4L * i) : 0);
      } else {
        sorter.addNull(index);
      }
    }
    if (index == count) {
      sorter.finish(order);
    }
  }

  private void clear(long target, int count) {
    IndexList.setCount(target, count);
    if (ranker == null) {
      Chains.clear(target, count);
    }
  }

  private long words(int count) {
    return IndexList.words(count) + (ranker == null ? Chains.words(count, ofBytes) : 0);
  }

  /// No mask stands for one that is all true.
  private static boolean isSet(long mask, int position) {
    return mask == 0 || (Masks.word(mask, position) >>> position & 1) != 0;
  }
}
