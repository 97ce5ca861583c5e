package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;

/// All that one generated loop does. Its slots are the addresses of its inputs, then of its
/// effects, then of the memory to fetch ahead.
public final class Recipe {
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

  /// Equal for recipes that give the same code.
  String key() {
    return strands.stream().map(strand -> strand.key(inputs)).toList() + ">" + ahead.size();
  }
}
