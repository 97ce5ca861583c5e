package dev.arrayfuse.internal.hof.lower.object;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Node.Report;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import java.util.List;

/// Calls Java methods. A result that is valid is never a null `REF`, even where it is garbage, so a
/// call that is guarded by its arguments' validity never sees one.
public record Invoker(Builder ir) {
  /// The result of a method, with the nulls and failures that it reports. It is null where `guard`
  /// is false.
  public Scalar call(Routine routine, List<Value> arguments, Value guard) {
    Value result = ir.invoke(routine, arguments, guard);
    Value failed = ir.reported(result, Report.FAILURE);
    return new Scalar(
        result, ir.and(guard, ir.not(ir.or(failed, ir.reported(result, Report.NULL)))), failed);
  }

  /// The result of one of the [BoxingMethods] that always has one. It is zero where `guard` is
  /// false.
  public Value helper(Routine helper, Value guard, Value... arguments) {
    return ir.invoke(helper, List.of(arguments), guard);
  }

  /// The result of one of the [BoxingMethods] that may return null.
  public Scalar nullableHelper(Routine helper, Value guard, Value... arguments) {
    Value result = helper(helper, guard, arguments);
    return new Scalar(
        result, ir.and(guard, ir.not(ir.reported(result, Report.NULL))), ir.bool(false));
  }
}
