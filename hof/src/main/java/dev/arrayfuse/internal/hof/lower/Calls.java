package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.DeviceTexts;
import dev.arrayfuse.internal.hof.lower.collection.Flattening;
import dev.arrayfuse.internal.hof.lower.object.Variadic;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import java.util.ArrayList;
import java.util.List;

/// Lowers a call: its own operations or else its scalar method, then its null rule.
final class Calls {
  private final Toolkit kit;
  private final Builder ir;
  private final Choices choices;
  private final Intrinsics intrinsics;

  private final DeviceTexts deviceTexts;

  Calls(Toolkit kit, DeviceTexts deviceTexts) {
    this.deviceTexts = deviceTexts;
    this.kit = kit;
    ir = kit.ir();
    choices = kit.choices();
    intrinsics = new Intrinsics(kit);
  }

  /// Lowers it.
  ///
  /// @param guard true wherever Spark would evaluate the call
  Lowered lower(Overload overload, List<Lowered> arguments, Value guard) {
    Lowered own =
        overload.nullRule() == NullRule.CATCH
            ? arguments.getFirst()
            : intrinsics.lower(overload, arguments);
    if (own == null) {
      own = invoke(overload, arguments, isGuarded(overload) ? guard : ir.bool(true));
      own = deviceTexts.lower(overload, arguments, own);
    }
    if (overload.intrinsic() == Intrinsic.FLATTEN) {
      own = new Flattening(kit).lower(((Elements) arguments.getFirst()).contents(), (Elements) own);
    }
    return switch (overload.nullRule()) {
      case PROPAGATE -> choices.strict(arguments, own);
      case CATCH -> own.with(ir.and(own.valid(), ir.not(own.failed())), ir.bool(false));
      case DIVISOR_FIRST ->
          divisorFirst(arguments.getFirst(), arguments.getLast(), own, overload.mode());
      case ACCEPT ->
          choices.failingAlso(
              own, arguments.stream().map(Lowered::failed).reduce(ir.bool(false), ir::or));
    };
  }

  /// Whether the function must run only where Spark would evaluate it.
  static boolean isGuarded(Overload overload) {
    return overload.intrinsic() == Intrinsic.GUARDED || overload.intrinsic() == Intrinsic.USER;
  }

  /// Whether a call evaluates its next argument after this one, which has not failed.
  Value goesOn(Overload overload, Lowered argument) {
    return switch (overload.nullRule()) {
      case PROPAGATE -> argument.valid();
      case DIVISOR_FIRST ->
          overload.mode() == Mode.ANSI
              ? argument.valid()
              : ir.and(argument.valid(), ir.not(isZero(argument)));
      case ACCEPT, CATCH -> ir.bool(true);
    };
  }

  private Value isZero(Lowered divisor) {
    return divisor instanceof Scalar(Value value, _, _)
        ? ir.eq(value, ir.number(value.lane(), 0))
        : ((WideDecimal) divisor).unscaled().isZero();
  }

  private Lowered divisorFirst(Lowered dividend, Lowered divisor, Lowered quotient, Mode mode) {
    Value zero = isZero(divisor);
    return mode == Mode.ANSI
        ? choices.strict(List.of(divisor, dividend), choices.failingAlso(quotient, zero))
        : choices.strict(
            List.of(
                divisor.with(ir.and(divisor.valid(), ir.not(zero)), divisor.failed()), dividend),
            quotient);
  }

  /// Calls the function's scalar method, a column at a time, with only those arguments boxed that
  /// it takes so.
  private Lowered invoke(Overload overload, List<Lowered> arguments, Value wanted) {
    Routine routine = new Routine(overload.name(), overload.method());
    List<Class<?>> types = routine.parameters();
    Value guard = wanted;
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Lowered argument = arguments.get(i);
      guard = ir.and(guard, ir.not(argument.failed()));
      guard = overload.nullRule() == NullRule.ACCEPT ? guard : ir.and(guard, argument.valid());
      Class<?> type = overload.isVariadic() ? types.getFirst().componentType() : types.get(i);
      values.add(operand(argument, overload, i, type));
    }
    if (types.equals(List.of(Object[].class))) {
      Variadic packed = Variadic.of(ir, routine, values, guard);
      routine = packed.routine();
      values = packed.arguments();
    }
    Scalar result = kit.invoker().call(routine, values, guard);
    if (overload.mode() == Mode.TRY) {
      result = result.with(result.valid(), ir.bool(false));
    }
    if (routine.method().type().returnType() == TextList.class) {
      return kit.textArrays().elements(result);
    }
    return result.value().lane() == Lane.REF
        ? kit.boxes().unbox(result, overload.result())
        : result;
  }

  /// An argument in the form that its parameter takes.
  private Value operand(Lowered argument, Overload overload, int index, Class<?> type) {
    Value present = overload.nullRule() == NullRule.ACCEPT ? argument.valid() : ir.bool(true);
    if (type == TextView.class) {
      return kit.texts().orNull(((Scalar) argument).value(), present);
    }
    if (type == TextList.class) {
      return ir.select(present, kit.textArrays().list(((Elements) argument).contents()), ir.i64(0));
    }
    return type.isPrimitive()
        ? ((Scalar) argument).value()
        : kit.boxes().box(argument, overload.parameters().get(index));
  }
}
