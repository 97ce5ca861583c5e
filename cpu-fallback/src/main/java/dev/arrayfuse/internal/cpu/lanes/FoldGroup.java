package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink.Fold;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// The folds of some loops over the same parents, which walk their elements together. All the
/// threads of a program share it.
public final class FoldGroup {
  private static final int MOST_VALUES = 1500;
  private static final int MOST_PLANS = 8;

  /// Folds with fewer values than this cost less in a loop that runs anyway than in a pass of their
  /// own.
  private static final int WORTH_A_PASS = 12;

  /// One slot of one fold.
  ///
  /// @param loop the number of its loop
  public record Slot(Fold fold, int index, int loop) {
    Value start() {
      return fold.starts().get(index);
    }

    Value step() {
      return fold.steps().get(index);
    }
  }

  final List<Slot> slots = new ArrayList<>();

  /// One for each loop.
  final List<Value> lengths;

  /// All that the steps need, operands first.
  final List<Value> values;

  /// Those of outer domains. The lengths and the starts of the slots are among them.
  final List<Value> captures;

  final List<Source> sources;

  private final int depth;
  private final Map<RowPattern, Optional<LanePlan>> plans = new ConcurrentHashMap<>();

  public FoldGroup(List<Loop> loops) {
    depth = loops.getFirst().domain().depth();
    lengths = loops.stream().map(loop -> loop.domain().length()).toList();
    Deque<Value> pending = new ArrayDeque<>(lengths);
    for (int loop = 0; loop < loops.size(); loop++) {
      for (Fold fold : folds(loops.get(loop)).toList()) {
        pending.addAll(fold.operands());
        for (int index = 0; index < fold.starts().size(); index++) {
          slots.add(new Slot(fold, index, loop));
        }
      }
    }
    Set<Value> needed = new TreeSet<>(Comparator.comparingInt(Value::id));
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (needed.add(value)) {
        pending.addAll(operands(value));
      }
    }
    values = List.copyOf(needed);
    captures = values.stream().filter(this::isCaptured).toList();
    sources =
        values.stream()
            .filter(value -> !isCaptured(value))
            .map(Value::source)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
  }

  /// Whether the loop has folds, and some kind of data would let them run in lanes.
  public static boolean suits(Loop loop) {
    return loop.domain().depth() >= 2
        && loop.inner().isEmpty()
        && folds(loop).findAny().isPresent()
        && folds(loop).allMatch(Fold::isStraightLine)
        && (folds(loop).count() == loop.sinks().size()
            || folds(loop).mapToInt(fold -> fold.carried().size()).sum() >= WORTH_A_PASS)
        && new FoldGroup(List.of(loop)).isPlain();
  }

  private static Stream<Fold> folds(Loop loop) {
    return loop.sinks().stream().filter(Fold.class::isInstance).map(Fold.class::cast);
  }

  /// Whether it is small, and has only loads and operations on numbers.
  public boolean isPlain() {
    return values.size() <= MOST_VALUES
        && values.stream()
            .allMatch(
                value ->
                    value.lane() != Lane.REF
                        && value.lane() != Lane.TEXT
                        && (isCaptured(value) || isPlain(value.node())));
  }

  private static boolean isPlain(Node node) {
    return switch (node) {
      case Node.Constant _, Node.Index _, Node.Read _, Node.Gather _, Node.Apply _, Node.State _ ->
          true;
      default -> false;
    };
  }

  public List<Slot> slots() {
    return slots;
  }

  public List<Value> captures() {
    return captures;
  }

  public List<Source> sources() {
    return sources;
  }

  boolean isCaptured(Value value) {
    return value.domain().depth() < depth;
  }

  int slotOf(Node.State state) {
    int slot = 0;
    while (!slots.get(slot).fold.equals(state.fold())) {
      slot++;
    }
    return slot + state.slot();
  }

  /// What a value is computed from at each position.
  List<Value> operands(Value value) {
    if (isCaptured(value)) {
      return List.of();
    }
    Value start = value.runStart();
    return start != null
        ? List.of(start)
        : value.node() instanceof Node.Apply || value.node() instanceof Node.Gather
            ? value.operands()
            : List.of();
  }

  /// Empty if rows like those need an operation that SIMD lacks, or there are too many kinds of
  /// rows.
  Optional<LanePlan> plan(RowPattern pattern, int vectorBits) {
    return plans.size() >= MOST_PLANS && !plans.containsKey(pattern)
        ? Optional.empty()
        : plans.computeIfAbsent(pattern, _ -> LanePlanner.plan(this, pattern, vectorBits));
  }

  /// Whether the parents are the rows themselves.
  boolean isOverRows() {
    return depth == 2;
  }
}
