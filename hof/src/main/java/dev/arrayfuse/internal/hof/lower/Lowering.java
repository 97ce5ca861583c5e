package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.DeviceTexts;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Attribution;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.lower.value.Unlowerable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Lowers one projection: first its filter, if it has one, then its outputs.
public final class Lowering {
  /// What became of an output or the filter.
  public sealed interface Outcome {}

  /// The stores that hold the result, and the rows in which it fails.
  public record Done(Layout layout, Value failed) implements Outcome {}

  /// It has no form in the kernel IR.
  public record Refused(String reason) implements Outcome {}

  private final Builder ir;
  private final Toolkit kit;
  private final Expressions expressions;
  private final DeviceTexts deviceTexts;
  private Value kept;

  /// Starts on a projection.
  ///
  /// @param alone whether the higher-order function with that text must have a loop to itself
  public Lowering(
      Builder ir,
      Attribution attribution,
      Projection projection,
      Predicate<String> alone,
      Target target) {
    this.ir = ir;
    int columns = projection.columns().size();
    kit = Toolkit.create(ir, attribution, columns + projection.parameters().size(), target);
    deviceTexts = new DeviceTexts(kit, target.isDevice() && DeviceTexts.suit(projection));
    expressions = new Expressions(kit, columns, alone, deviceTexts);
    kept = ir.bool(true);
  }

  public boolean hasDoubts() {
    return deviceTexts.hasDoubts();
  }

  /// True for the rows that the filter keeps.
  public Value kept() {
    return kept;
  }

  /// What the values so far read from the slots after the parameters'.
  public List<ConstantInput> constants() {
    return kit.constants().all();
  }

  /// Lowers the filter, which has no stores of its own: see [#kept].
  public Outcome filter(Expr filter) {
    return attempt(
        () -> {
          Scalar condition = (Scalar) expressions.lower(filter);
          kept = ir.and(ir.and(condition.valid(), condition.value()), ir.not(condition.failed()));
          expressions.keepOnly(kept);
          return new Done(new Layout.Nulls(), condition.failed());
        });
  }

  public Outcome output(Projection.Output output) {
    return attempt(
        () -> {
          Expr expr = output.expr();
          Expr needed = output.needed();
          // To wait for the generators would cost a second loop, so only a guarded call does.
          if (needed != null && expressions.shape(expr).isGuarded()) {
            expr =
                new Expr.Case(
                    List.of(new Expr.When(needed, expr)), new Expr.Literal(null, expr.type()));
          }
          Lowered result = expressions.lower(expr);
          Value failed = result.failed();
          if (needed != null && !failed.isConstant(0)) {
            failed = ir.and(failed, kit.choices().is((Scalar) expressions.lower(needed), true));
          }
          return new Done(new Outputs(kit).store(result, expr.type(), kept), failed);
        });
  }

  private static Outcome attempt(Supplier<Outcome> lowering) {
    try {
      return lowering.get();
    } catch (Unlowerable refusal) {
      return new Refused(refusal.reason());
    }
  }
}
