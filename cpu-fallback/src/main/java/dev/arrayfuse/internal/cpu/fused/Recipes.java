package dev.arrayfuse.internal.cpu.fused;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Shares out effects among generated loops. In one loop, the waits for memory of one effect hide
/// behind the arithmetic of another.
public final class Recipes {
  /// Effects share a strand up to this size. Past it, registers spill and compiling gets slow.
  private static final int USUAL_STRAND = 48;

  private static final int LARGEST_JOINED = 80;

  /// Its code must fit one JVM method.
  private static final int LARGEST_STRAND = 300;

  private record Kind(boolean isFlat, int lanes) {}

  private Recipes() {}

  /// The loops that have those effects, unless one would be too large.
  ///
  /// @param rowLanes the most lanes that the segments would fill
  public static Optional<List<Recipe>> of(List<Effect> effects, int vectorBits, int rowLanes) {
    // Short segments waste lanes, so what does not need them stays apart.
    boolean hasShortRows = rowLanes < 2 * vectorBits / Integer.SIZE;
    Map<Kind, List<Strand>> byKind = new LinkedHashMap<>();
    for (Effect effect : effects) {
      Strand alone = Strand.of(0, List.of(effect));
      if (alone.size() > LARGEST_STRAND) {
        return Optional.empty();
      }
      int lanes = vectorBits / (alone.isWide() ? Long.SIZE : Integer.SIZE);
      // Once a process has used two lengths of `LongVector`, the JIT compiler boxes them.
      int segmentLanes = alone.isWide() ? lanes : Math.min(lanes, rowLanes);
      Kind kind =
          hasShortRows && alone.isFlat() ? new Kind(true, lanes) : new Kind(false, segmentLanes);
      add(byKind.computeIfAbsent(kind, _ -> new ArrayList<>()), kind.lanes(), effect);
    }
    List<Strand> strands =
        byKind.values().stream()
            .flatMap(List::stream)
            .sorted(
                Comparator.comparingInt(Strand::lanes).thenComparingInt(Strand::size).reversed())
            .toList();
    return Optional.of(join(new ArrayList<>(strands), hasShortRows));
  }

  private static void add(List<Strand> strands, int lanes, Effect effect) {
    if (!strands.isEmpty()) {
      Strand last = strands.getLast();
      Strand longer =
          Strand.of(lanes, Stream.concat(last.effects().stream(), Stream.of(effect)).toList());
      // An effect that adds next to nothing is not worth computing the strand's values again.
      if (longer.size() <= Math.clamp(last.size() + 2, USUAL_STRAND, LARGEST_STRAND)) {
        strands.set(strands.size() - 1, longer);
        return;
      }
    }
    strands.add(Strand.of(lanes, List.of(effect)));
  }

  /// Gives a strand of 32-bit values one of 64-bit values for company.
  private static List<Recipe> join(List<Strand> strands, boolean hasShortRows) {
    List<Recipe> recipes = new ArrayList<>();
    while (!strands.isEmpty()) {
      List<Strand> joined = new ArrayList<>(List.of(strands.removeFirst()));
      if (!hasShortRows
          && !strands.isEmpty()
          && strands.getLast().lanes() < joined.getFirst().lanes()
          && joined.getFirst().size() + 2 * strands.getLast().size() <= LARGEST_JOINED) {
        joined.add(strands.removeLast());
      }
      recipes.add(new Recipe(joined, recipes.isEmpty()));
    }
    return recipes;
  }
}
