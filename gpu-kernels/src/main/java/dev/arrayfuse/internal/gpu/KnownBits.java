package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds the bitmaps that must be all ones or all zeros in a batch, because some inputs have no
/// nulls. The host fills those itself, so the device neither packs nor sends them.
final class KnownBits {
  private final Map<Source, Integer> inputs = new HashMap<>();

  /// The logic that leads to the output bitmaps, operands first.
  private final List<Value> logic;

  KnownBits(KernelPlan plan) {
    plan.inputs().forEach(input -> inputs.put(input.source(), input.index()));
    Deque<Value> pending = new ArrayDeque<>();
    for (KernelPlan.Output output : plan.outputs()) {
      if (output.store().storage() == Storage.BIT) {
        pending.add(output.store().value());
      }
    }
    Set<Value> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (value.lane() == Lane.BOOL
          && seen.add(value)
          && value.node() instanceof Node.Apply apply) {
        pending.addAll(apply.operands());
      }
    }
    logic = seen.stream().sorted(Comparator.comparingInt(Value::id)).toList();
  }

  /// The values that are the same at every position of the batch.
  Map<Value, Boolean> in(Batch batch) {
    Map<Value, Boolean> known = new HashMap<>();
    for (Value value : logic) {
      Boolean bit = evaluate(value.node(), batch, known);
      if (bit != null) {
        known.put(value, bit);
      }
    }
    return known;
  }

  private @Nullable Boolean evaluate(Node node, Batch batch, Map<Value, Boolean> known) {
    return switch (node) {
      case Node.Constant(long bits) -> bits != 0;
      case Node.Read read -> ones(read.source(), batch) >= 0 ? true : null;
      case Node.Gather(Source source, Value position) ->
          (position.isConstant(0) && ones(source, batch) > 0) ? true : null;
      case Node.Apply apply -> evaluate(apply, known);
      default -> null;
    };
  }

  private static @Nullable Boolean evaluate(Node.Apply apply, Map<Value, Boolean> known) {
    List<Value> operands = apply.operands();
    Boolean first = known.get(operands.getFirst());
    Boolean last = known.get(operands.getLast());
    return switch (apply.op()) {
      case NOT -> first == null ? null : !first;
      case AND -> decide(false, first, last);
      case OR -> decide(true, first, last);
      case SELECT -> {
        Boolean then = known.get(operands.get(1));
        if (first != null) {
          yield first ? then : last;
        }
        yield (then != null && then.equals(last)) ? then : null;
      }
      default -> null;
    };
  }

  private static @Nullable Boolean decide(
      Boolean dominant, @Nullable Boolean a, @Nullable Boolean b) {
    if (dominant.equals(a) || dominant.equals(b)) {
      return dominant;
    }
    return a == null ? null : b;
  }

  /// The size of a validity with no nulls; -1 for any other source.
  private int ones(Source source, Batch batch) {
    Integer index = inputs.get(source);
    if (index == null) {
      return -1;
    }
    InputBuffer buffer = batch.input(index);
    return buffer.isAllValid() ? buffer.count() : -1;
  }
}
