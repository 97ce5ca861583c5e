package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.scalar.CompiledFold;
import dev.arrayfuse.internal.cpu.scalar.CompiledFold.Variant;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a straight-line fold's compiled loops, on a few segments side by side. One that ends makes
/// way for the next.
final class FoldInOrder extends Instruction {
  private final CompiledFold fold;
  private final Accumulators accumulators;
  private final Register[] inputs;
  private final long[] addresses;
  private final int[] parents;
  private final int[] positions;
  private final int[] ends;
  private @Nullable Variant variant;
  private long lastUniform;
  private long lastValues;

  FoldInOrder(Frame frame, CompiledFold fold, Accumulators accumulators, List<Register> inputs) {
    super(frame, inputs);
    this.fold = fold;
    this.accumulators = accumulators;
    this.inputs = inputs.toArray(Register[]::new);
    addresses = new long[inputs.size()];
    parents = new int[fold.ways()];
    positions = new int[fold.ways()];
    ends = new int[fold.ways()];
  }

  @Override
  void begin() {
    accumulators.begin();
  }

  @Override
  void run() {
    Variant loops = bindInputs();
    Tile tile = frame.tile;
    int active = 0;
    for (int segment = 0; segment < tile.segments; segment++) {
      parents[active] = tile.parent[segment];
      positions[active] = tile.begin[segment];
      ends[active] = tile.begin[segment + 1];
      if (++active == parents.length) {
        active = advanceAll(loops);
      }
    }
    for (int way = 0; way < active; way++) {
      parents[0] = parents[way];
      positions[0] = positions[way];
      loops
          .single()
          .run(accumulators.addresses, addresses, parents, positions, ends[way] - positions[0]);
    }
  }

  @Override
  void end() {
    accumulators.end();
  }

  /// Runs until the shortest segment ends, and returns how many have not.
  private int advanceAll(Variant loops) {
    int count = Integer.MAX_VALUE;
    for (int way = 0; way < parents.length; way++) {
      count = Math.min(count, ends[way] - positions[way]);
    }
    loops.sideBySide().run(accumulators.addresses, addresses, parents, positions, count);
    int active = 0;
    for (int way = 0; way < parents.length; way++) {
      parents[active] = parents[way];
      positions[active] = positions[way] + count;
      ends[active] = ends[way];
      active += positions[active] < ends[active] ? 1 : 0;
    }
    return active;
  }

  private Variant bindInputs() {
    long uniform = 0;
    long values = 0;
    for (int i = 0; i < Math.min(inputs.length, Long.SIZE); i++) {
      if (inputs[i].lane == Lane.BOOL && inputs[i].isUniform()) {
        uniform |= 1L << i;
        values |= inputs[i].operand() << i;
      }
    }
    if (variant == null || uniform != lastUniform || values != lastValues) {
      variant = fold.variant(uniform, values);
      lastUniform = uniform;
      lastValues = values;
    }
    for (int i = 0; i < inputs.length; i++) {
      boolean constant = i < Long.SIZE && (variant.uniform() >>> i & 1) != 0;
      addresses[i] = constant ? 0 : inputs[i].dense();
    }
    return variant;
  }
}
