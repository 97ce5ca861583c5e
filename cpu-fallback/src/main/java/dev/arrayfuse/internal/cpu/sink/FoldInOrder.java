package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.scalar.CompiledFold;
import dev.arrayfuse.internal.cpu.scalar.CompiledFold.Variant;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a straight-line fold's compiled loops, on a few segments side by side. One that ends makes
/// way for the next.
public final class FoldInOrder extends Instruction {
  /// The processor overlaps rows shorter than this by itself.
  private static final int SHORT_SEGMENT = 24;

  private final CompiledFold fold;
  private final Accumulators accumulators;
  private final Register[] inputs;
  private final long[] addresses;
  private final int[] parents = new int[CompiledFold.MOST_WAYS];
  private final int[] positions = new int[CompiledFold.MOST_WAYS];
  private final int[] ends = new int[CompiledFold.MOST_WAYS];
  private @Nullable Variant variant;
  private long lastUniform;
  private long lastValues;

  public FoldInOrder(
      Frame frame, CompiledFold fold, Accumulators accumulators, List<Register> inputs) {
    super(frame, inputs);
    this.fold = fold;
    this.accumulators = accumulators;
    this.inputs = inputs.toArray(Register[]::new);
    addresses = new long[inputs.size()];
  }

  @Override
  protected void begin() {
    accumulators.begin();
  }

  @Override
  protected void run() {
    Variant loops = bindInputs();
    Tile tile = frame.tile;
    if (loops.ways() == 1 || tile.size < SHORT_SEGMENT * tile.segments) {
      loops.inTurn().run(accumulators.addresses, addresses, tile.parent, tile.begin, tile.segments);
      return;
    }
    int active = 0;
    for (int segment = 0; segment < tile.segments; segment++) {
      parents[active] = tile.parent[segment];
      positions[active] = tile.begin[segment];
      ends[active] = tile.begin[segment + 1];
      if (++active == loops.ways()) {
        active = advance(loops, active);
      }
    }
    while (active > 1) {
      active = advance(loops, active);
    }
    if (active == 1) {
      positions[1] = ends[0];
      loops.inTurn().run(accumulators.addresses, addresses, parents, positions, 1);
    }
  }

  @Override
  protected void end() {
    accumulators.end();
  }

  /// Runs until the shortest of the active segments ends, and returns how many have not.
  private int advance(Variant loops, int active) {
    int count = Integer.MAX_VALUE;
    for (int way = 0; way < active; way++) {
      count = Math.min(count, ends[way] - positions[way]);
    }
    // An idle way repeats the first, which takes no longer and stores the same result.
    for (int way = active; way < loops.ways(); way++) {
      parents[way] = parents[0];
      positions[way] = positions[0];
    }
    loops.sideBySide().run(accumulators.addresses, addresses, parents, positions, count);
    int left = 0;
    for (int way = 0; way < active; way++) {
      parents[left] = parents[way];
      positions[left] = positions[way] + count;
      ends[left] = ends[way];
      left += (positions[left] - ends[left]) >>> 31;
    }
    return left;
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
