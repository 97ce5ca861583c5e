package dev.arrayfuse.internal.cpu.scalar;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink.Fold;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// The part of a straight-line fold that depends on its accumulator, as scalar loops. SIMD computes
/// all the rest.
///
/// The loops are specialized to the boolean inputs that are uniform in a tile, which removes the
/// validity and failure of null-free data.
public final class CompiledFold {
  public static final int MOST_WAYS = 8;

  /// The loops for one pattern of uniform inputs.
  ///
  /// @param uniform a bit for each input that the loops take to be a constant
  /// @param sideBySide advances `ways` parents, to hide the latency from one step to the next
  public record Variant(long uniform, FoldLoop inTurn, int ways, FoldLoop sideBySide) {}

  private record Pattern(long uniform, long values) {}

  private static final int MOST_VARIANTS = 8;

  /// A long step has enough independent work of its own, and its copies would not fit the
  /// registers.
  private static final int LONGEST_INTERLEAVED = 12;

  private final Fold fold;
  private final List<Value> inputs;
  private final Map<Pattern, Variant> variants = new ConcurrentHashMap<>();

  CompiledFold(Fold fold) {
    this.fold = fold;
    Stream<Value> operands =
        fold.carried().stream()
            .filter(value -> value.node() instanceof Node.Apply)
            .flatMap(value -> value.operands().stream());
    inputs =
        Stream.concat(operands, fold.steps().stream())
            .distinct()
            .filter(value -> !value.isConstant() && !fold.carried().contains(value))
            .toList();
  }

  /// What the steps read besides the accumulator and constants.
  public List<Value> inputs() {
    return inputs;
  }

  /// The loops for that pattern or, once there are too many, those that take no input to be
  /// uniform.
  public Variant variant(long uniform, long values) {
    Pattern wanted = new Pattern(uniform, values);
    Pattern pattern =
        variants.size() < MOST_VARIANTS || variants.containsKey(wanted)
            ? wanted
            : new Pattern(0, 0);
    return variants.computeIfAbsent(pattern, this::compile);
  }

  private Variant compile(Pattern pattern) {
    FoldStep step = FoldStep.of(fold, inputs, pattern.uniform(), pattern.values());
    FoldLoop inTurn = FoldWriter.inTurn(step);
    if (Math.max(step.operations(), step.changedSlots().count()) > LONGEST_INTERLEAVED) {
      return new Variant(pattern.uniform(), inTurn, 1, inTurn);
    }
    int ways = step.operations() <= 1 ? MOST_WAYS : MOST_WAYS / 2;
    return new Variant(pattern.uniform(), inTurn, ways, FoldWriter.sideBySide(step, ways));
  }
}
