package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Arrays;
import java.util.List;

/// All that one generated loop does. Its slots are the addresses of its inputs, then of its
/// effects, then of the memory to fetch ahead.
public final class Recipe implements Blueprint {
  private static final int OPERATIONS_PER_STEP = 6;

  /// The vectors in each dummy segment.
  private static final int[] SEGMENT_VECTORS = {1, 6, 2, 9, 4, 10};

  private static final int MOST_FETCHED_AHEAD = 4;

  /// One with half the lanes of the first runs twice in each round.
  final List<Strand> strands;

  private final List<Value> inputs;
  private final List<Value> ahead;

  Recipe(List<Strand> strands, boolean fetchesAhead) {
    this.strands = List.copyOf(strands);
    inputs =
        strands.stream()
            .flatMap(strand -> strand.values().stream())
            .filter(value -> value.node() instanceof Node.Read)
            .distinct()
            .toList();
    ahead =
        inputs.stream()
            .filter(input -> !Strand.isCaptured(input) && input.lane() != Lane.BOOL)
            .limit(fetchesAhead ? MOST_FETCHED_AHEAD : 0)
            .toList();
  }

  public List<Value> inputs() {
    return inputs;
  }

  public List<Effect> effects() {
    return strands.stream().flatMap(strand -> strand.effects().stream()).toList();
  }

  /// The inputs whose next tile it brings into the cache while it works.
  public List<Value> ahead() {
    return ahead;
  }

  int slots() {
    return inputs.size() + effects().size() + ahead.size();
  }

  int lanes() {
    return strands.getFirst().lanes();
  }

  @Override
  public VectorLoop write() {
    return VectorLoopWriter.write(this);
  }

  @Override
  public Drill drill(long input, long output, long choices) {
    Tile tile = new Tile(SEGMENT_VECTORS.length);
    for (int vectors : SEGMENT_VECTORS) {
      tile.add(tile.segments, 0, vectors * lanes() - tile.segments % 2);
    }
    long[] slots = new long[slots()];
    Arrays.setAll(slots, slot -> slot < inputs.size() ? input : output);
    long round =
        OPERATIONS_PER_STEP
            + strands.stream()
                .mapToLong(strand -> strand.operations() * lanes() / strand.lanes())
                .sum();
    return new Drill(slots, tile, (double) round * tile.size / lanes());
  }

  @Override
  public String key() {
    return strands.stream().map(strand -> strand.key(inputs)).toList() + ">" + ahead.size();
  }
}
