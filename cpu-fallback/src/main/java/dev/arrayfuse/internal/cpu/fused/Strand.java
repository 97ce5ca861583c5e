package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Effects, and the values that they need, in vectors of one length.
///
/// @param lanes the positions in each vector, whatever their type
/// @param values each after its operands
public record Strand(int lanes, List<Value> values, List<Effect> effects) {
  private static final int OPERATIONS_PER_DIVISION = 8;
  private static final int OPERATIONS_PER_TOTAL = 4;

  public static Strand of(int lanes, List<Effect> effects) {
    Set<Value> values = new TreeSet<>(Comparator.comparingInt(Value::id));
    Deque<Value> pending = new ArrayDeque<>();
    effects.forEach(effect -> pending.addAll(effect.operands()));
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (values.add(value) && value.node() instanceof Node.Apply apply) {
        pending.addAll(apply.operands());
      }
    }
    return new Strand(lanes, List.copyOf(values), List.copyOf(effects));
  }

  static boolean isCaptured(Value value) {
    return value.domain().isRows();
  }

  public int size() {
    return values.size() + effects.size();
  }

  /// Whether it can run straight through a tile, with no regard for the segments.
  boolean isFlat() {
    return effects.stream().noneMatch(Effect.Total.class::isInstance)
        && values.stream().noneMatch(v -> isCaptured(v) || v.node() instanceof Node.Index);
  }

  public boolean isWide() {
    return values.stream().anyMatch(value -> value.lane().storage().bits() == Long.SIZE);
  }

  /// Equal for strands that give the same code.
  public String key(List<Value> inputs) {
    StringBuilder key = new StringBuilder().append(lanes);
    for (Value value : values) {
      key.append(';').append(value.lane()).append(value.domain().depth());
      switch (value.node()) {
        case Node.Apply apply -> key.append(apply.op()).append(positions(apply.operands()));
        case Node.Constant constant -> key.append('=').append(constant.bits());
        case Node.Index _ -> key.append('#');
        default -> key.append('@').append(inputs.indexOf(value));
      }
    }
    for (Effect effect : effects) {
      key.append(effect.getClass().getSimpleName()).append(positions(effect.operands()));
      if (effect instanceof Effect.Total total) {
        key.append(total.reduction()).append(total.lane());
      }
    }
    return key.toString();
  }

  private List<Integer> positions(List<Value> operands) {
    return operands.stream().map(values::indexOf).toList();
  }

  /// About how many SIMD instructions one round takes.
  public long operations() {
    long divisions =
        values.stream()
            .filter(v -> v.operandOf(Op.DIV, 0) != null || v.operandOf(Op.SQRT, 0) != null)
            .count();
    long totals = effects.stream().filter(Effect.Total.class::isInstance).count();
    long constants = values.stream().filter(Value::isConstant).count();
    return size() - constants + OPERATIONS_PER_DIVISION * divisions + OPERATIONS_PER_TOTAL * totals;
  }
}
