package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/// All that one generated loop does. Its slots are the addresses of its inputs, then of its
/// effects, then of the memory to fetch ahead.
///
/// @param lanes the positions in each vector, whatever their type
/// @param values each after its operands
/// @param ahead the inputs whose next tile it brings into the cache meanwhile
public record Recipe(int lanes, List<Value> values, List<Effect> effects, List<Value> ahead) {
  /// Effects share a loop up to this size. Past it, registers spill and compiling gets slow.
  private static final int USUAL_VALUES = 48;

  private static final int MOST_VALUES = 160;
  private static final int MOST_FETCHED_AHEAD = 4;

  /// Loops that need no segments run straight through the tile, and loops with no 64-bit value take
  /// twice the lanes, so effects are grouped by both.
  private record Kind(boolean isFlat, int lanes) {}

  /// The loops that have those effects, if all can be generated.
  ///
  /// @param rowLanes the most lanes that the segments would fill
  public static Optional<List<Recipe>> of(List<Effect> effects, int vectorBits, int rowLanes) {
    Map<Kind, List<List<Effect>>> groups = new LinkedHashMap<>();
    for (Effect effect : effects) {
      List<Value> values = valuesOf(List.of(effect));
      if (values.size() > MOST_VALUES || values.stream().anyMatch(Recipe::hasNoSimdForm)) {
        return Optional.empty();
      }
      boolean isFlat = isFlat(values, List.of(effect));
      int lanes = vectorBits / (values.stream().anyMatch(Recipe::isWide) ? 64 : 32);
      Kind kind = new Kind(isFlat, isFlat ? lanes : Math.min(lanes, rowLanes));
      join(groups.computeIfAbsent(kind, _ -> new ArrayList<>()), effect);
    }
    List<Recipe> recipes = new ArrayList<>();
    groups.forEach(
        (kind, loops) ->
            loops.forEach(
                loop -> recipes.add(new Recipe(kind.lanes(), valuesOf(loop), loop, List.of()))));
    recipes.sort(Comparator.comparingInt(recipe -> -recipe.values.size()));
    if (!recipes.isEmpty()) {
      recipes.set(0, recipes.getFirst().fetchingAhead());
    }
    return Optional.of(recipes);
  }

  public List<Value> inputs() {
    return values.stream().filter(value -> value.node() instanceof Node.Read).toList();
  }

  public int slots() {
    return inputs().size() + effects.size() + ahead.size();
  }

  boolean isFlat() {
    return isFlat(values, effects);
  }

  /// Equal for recipes that give the same code.
  String key() {
    StringBuilder key = new StringBuilder().append(lanes);
    for (Value value : values) {
      key.append(';').append(value.lane()).append(value.domain().depth());
      switch (value.node()) {
        case Node.Apply apply -> key.append(apply.op()).append(positions(apply.operands()));
        case Node.Constant constant -> key.append('=').append(constant.bits());
        case Node.Index _ -> key.append('#');
        default -> key.append(ahead.contains(value) ? '>' : '@');
      }
    }
    for (Effect effect : effects) {
      key.append(positions(effect.operands()));
      if (effect instanceof Effect.Total total) {
        key.append(total.reduction()).append(total.lane());
      }
    }
    return key.toString();
  }

  static boolean isCaptured(Value value) {
    return value.domain().isRows();
  }

  private List<Integer> positions(List<Value> operands) {
    return operands.stream().map(values::indexOf).toList();
  }

  private Recipe fetchingAhead() {
    List<Value> numbers =
        inputs().stream()
            .filter(input -> !isCaptured(input) && input.lane() != Lane.BOOL)
            .limit(MOST_FETCHED_AHEAD)
            .toList();
    return new Recipe(lanes, values, effects, numbers);
  }

  private static void join(List<List<Effect>> loops, Effect effect) {
    if (!loops.isEmpty()) {
      List<Effect> last = loops.getLast();
      int before = valuesOf(last).size() + last.size();
      last.add(effect);
      if (valuesOf(last).size() + last.size() <= Math.max(USUAL_VALUES, before + 2)) {
        return;
      }
      last.removeLast();
    }
    loops.add(new ArrayList<>(List.of(effect)));
  }

  private static List<Value> valuesOf(List<Effect> effects) {
    Set<Value> values = new TreeSet<>(Comparator.comparingInt(Value::id));
    Deque<Value> pending = new ArrayDeque<>();
    effects.forEach(effect -> pending.addAll(effect.operands()));
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (values.add(value) && value.node() instanceof Node.Apply apply) {
        pending.addAll(apply.operands());
      }
    }
    return List.copyOf(values);
  }

  private static boolean isFlat(List<Value> values, List<Effect> effects) {
    return effects.stream().noneMatch(Effect.Total.class::isInstance)
        && values.stream().noneMatch(v -> isCaptured(v) || v.node() instanceof Node.Index);
  }

  private static boolean isWide(Value value) {
    return value.lane().storage().bits() == Long.SIZE;
  }

  private static boolean hasNoSimdForm(Value value) {
    return value.operandOf(Op.MUL_OVERFLOWS, 0) != null;
  }
}
