package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.plan.Layout;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// Lowers one projection: first its filter, if it has one, then its outputs.
public final class Lowering {
  /// What became of an output or the filter.
  public sealed interface Outcome {}

  /// The stores that hold the result, and the rows in which it fails.
  public record Done(Layout layout, Value failed, boolean hasLambda) implements Outcome {}

  /// It has no form in the kernel IR.
  public record Refused(String reason) implements Outcome {}

  private final Builder ir;
  private final Arrays arrays;
  private final Expressions expressions;
  private Value kept;

  /// Starts on a projection.
  ///
  /// @param alone whether the higher-order function with that text must have a loop to itself
  public Lowering(
      Builder ir, Attribution attribution, Projection projection, Predicate<String> alone) {
    this.ir = ir;
    arrays = new Arrays(ir, attribution);
    expressions = new Expressions(ir, arrays, projection, alone);
    kept = ir.bool(true);
  }

  /// True for the rows that the filter keeps.
  public Value kept() {
    return kept;
  }

  /// The literals that the values so far read as inputs.
  public List<Expr.Literal> constants() {
    return expressions.inputs().constants();
  }

  /// Lowers the filter, which has no stores of its own: see [#kept].
  public Outcome filter(Expr filter) {
    return attempt(
        () -> {
          Scalar condition = expressions.scalar(filter, Bindings.NONE);
          kept = ir.and(ir.and(condition.valid(), condition.value()), ir.not(condition.failed()));
          expressions.keepOnly(kept);
          return new Done(
              new Layout.Nulls(), condition.failed(), expressions.shape(filter).hasLambda());
        });
  }

  public Outcome output(Expr output) {
    return attempt(
        () -> {
          Lowered result = expressions.lower(output, Bindings.NONE);
          boolean empty =
              result instanceof Elements array
                  && expressions.inputs().isEmptyWhenDropped(array.contents().length());
          Layout layout =
              store(
                  result,
                  output.type(),
                  ir.rows(),
                  empty ? ir.bool(true) : kept,
                  (value, storage) -> new Store(ir.rows(), ir.bool(true), value, storage));
          return new Done(layout, result.failed(), expressions.shape(output).hasLambda());
        });
  }

  /// Stores a value at each position of `domain`, and its elements for the positions that are
  /// `live`.
  private Layout store(
      Lowered value,
      DataType type,
      Domain domain,
      Value live,
      BiFunction<Value, Storage, Store> stores) {
    if (type == Simple.VOID) {
      return new Layout.Nulls();
    }
    Store validity = stores.apply(value.valid(), Storage.BIT);
    if (!(value instanceof Elements array)) {
      return new Layout.Scalars(
          validity, stores.apply(((Scalar) value).value(), Types.storage(type)));
    }
    Value present = array.emptyWhenNull() ? live : ir.and(live, array.valid());
    Store lengths =
        stores.apply(ir.select(present, arrays.size(array.contents()), ir.i32(0)), Storage.I32);
    Sweep sweep = arrays.sweep(array.contents(), domain);
    Layout elements =
        store(
            sweep.element(),
            ((DataType.Array) type).element(),
            sweep.domain(),
            ir.and(sweep.keep(), present),
            (part, storage) -> sweep.store(present, part, storage));
    return new Layout.Lists(validity, lengths, elements);
  }

  private static Outcome attempt(Supplier<Outcome> lowering) {
    try {
      return lowering.get();
    } catch (Unlowerable refusal) {
      return new Refused(refusal.reason());
    }
  }
}
