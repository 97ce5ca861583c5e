package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.Intrinsic;
import dev.arrayfuse.internal.expr.function.NullRule;
import dev.arrayfuse.internal.expr.function.Overload;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Contents.Slot;
import dev.arrayfuse.internal.hof.math.Exponential;
import dev.arrayfuse.internal.hof.math.Logarithm;
import dev.arrayfuse.internal.hof.math.Power;
import dev.arrayfuse.internal.hof.math.Rounding;
import java.util.List;

/// Lowers a call: its own operations, then its null rule.
final class Calls {
  private final Builder ir;
  private final Arrays arrays;
  private final Choices choices;
  private final Inputs inputs;
  private final Ordering ordering;
  private final Arithmetic arithmetic;
  private final ArrayFunctions arrayFunctions;

  Calls(Builder ir, Arrays arrays, Choices choices, Inputs inputs, Ordering ordering) {
    this.ir = ir;
    this.arrays = arrays;
    this.choices = choices;
    this.inputs = inputs;
    this.ordering = ordering;
    arithmetic = new Arithmetic(ir);
    arrayFunctions = new ArrayFunctions(ir, arrays, ordering);
  }

  Lowered lower(Overload overload, List<Lowered> arguments) {
    Intrinsic intrinsic = overload.intrinsic();
    Lowered own =
        intrinsic == null ? invoke(overload, arguments) : lower(intrinsic, overload, arguments);
    return switch (overload.nullRule()) {
      case PROPAGATE -> choices.strict(arguments, own);
      case DIVISOR_FIRST ->
          divisorFirst(
              (Scalar) arguments.getFirst(), (Scalar) arguments.getLast(), own, overload.mode());
      case ACCEPT ->
          choices.failingAlso(
              own, arguments.stream().map(Lowered::failed).reduce(ir.bool(false), ir::or));
    };
  }

  private Lowered divisorFirst(Scalar dividend, Scalar divisor, Lowered quotient, Mode mode) {
    Value zero = ir.eq(divisor.value(), ir.number(divisor.value().lane(), 0));
    return mode == Mode.ANSI
        ? choices.strict(List.of(divisor, dividend), choices.failingAlso(quotient, zero))
        : choices.strict(
            List.of(
                divisor.with(ir.and(divisor.valid(), ir.not(zero)), divisor.failed()), dividend),
            quotient);
  }

  private Lowered lower(Intrinsic intrinsic, Overload overload, List<Lowered> arguments) {
    Mode mode = overload.mode();
    Arguments in = new Arguments(arguments);
    return switch (intrinsic) {
      case ADD ->
          arithmetic.binary(
              Op.ADD, Op.ADD_OVERFLOWS, in.value(0), in.value(1), storage(overload), mode);
      case SUBTRACT ->
          arithmetic.binary(
              Op.SUB, Op.SUB_OVERFLOWS, in.value(0), in.value(1), storage(overload), mode);
      case MULTIPLY ->
          arithmetic.binary(
              Op.MUL, Op.MUL_OVERFLOWS, in.value(0), in.value(1), storage(overload), mode);
      case DIVIDE -> exact(Op.DIV, in.value(0), in.value(1));
      case INTEGRAL_DIVIDE -> arithmetic.integralDivide(in.value(0), in.value(1), mode);
      case REMAINDER -> exact(Op.REM, in.value(0), in.value(1));
      case PMOD -> arithmetic.exact(arithmetic.pmod(in.value(0), in.value(1)));
      case NEGATE -> arithmetic.sign(Op.NEG, in.value(0), storage(overload), mode);
      case ABS -> arithmetic.sign(Op.ABS, in.value(0), storage(overload), mode);
      case BIT_AND -> exact(Op.AND, in.value(0), in.value(1));
      case BIT_OR -> exact(Op.OR, in.value(0), in.value(1));
      case BIT_XOR -> exact(Op.XOR, in.value(0), in.value(1));
      case BIT_NOT, NOT -> exact(Op.NOT, in.value(0));
      case BIT_COUNT ->
          arithmetic.exact(
              arithmetic.bitCount(in.value(0), Types.storage(overload.parameters().getFirst())));
      case SHIFT_LEFT -> shift(Op.SHL, in);
      case SHIFT_RIGHT -> shift(Op.SHR, in);
      case SHIFT_RIGHT_UNSIGNED -> shift(Op.USHR, in);
      case EQUAL -> arithmetic.exact(ordering.compare(arguments.get(0), arguments.get(1)).equal());
      case NULL_SAFE_EQUAL ->
          arithmetic.exact(ordering.compareWithNulls(arguments.get(0), arguments.get(1)).equal());
      case LESS -> arithmetic.exact(ordering.compare(arguments.get(0), arguments.get(1)).less());
      case LESS_OR_EQUAL ->
          arithmetic.exact(ordering.compare(arguments.get(0), arguments.get(1)).atMost());
      case GREATER -> arithmetic.exact(ordering.compare(arguments.get(1), arguments.get(0)).less());
      case GREATER_OR_EQUAL ->
          arithmetic.exact(ordering.compare(arguments.get(1), arguments.get(0)).atMost());
      case IS_NULL -> exact(Op.NOT, arguments.getFirst().valid());
      case IS_NAN ->
          arithmetic.exact(ir.and(arguments.getFirst().valid(), ordering.isNan(in.value(0))));
      case GREATEST, LEAST ->
          arguments.stream()
              .reduce((a, b) -> ordering.extreme(intrinsic == Intrinsic.GREATEST, a, b))
              .orElseThrow();
      case CAST ->
          cast(arguments.getFirst(), overload.parameters().getFirst(), overload.result(), mode);
      case FLOOR -> arithmetic.toWhole(ir.apply(Op.FLOOR, in.value(0)), mode);
      case CEIL ->
          arithmetic.toWhole(
              ir.apply(Op.NEG, ir.apply(Op.FLOOR, ir.apply(Op.NEG, in.value(0)))), mode);
      case ROUND -> round(overload, arguments);
      case SQRT -> exact(Op.SQRT, in.value(0));
      case EXP -> arithmetic.exact(Exponential.exp(ir, in.value(0)));
      case LN ->
          arithmetic.checked(
              Logarithm.log(ir, in.value(0)), ir.le(in.value(0), ir.f64(0)), Mode.TRY);
      case POW -> arithmetic.exact(Power.pow(ir, in.value(0), in.value(1)));
      case SIGNUM -> arithmetic.exact(arithmetic.signum(in.value(0)));
      case ARRAY -> inputs.array(arguments, ((DataType.Array) overload.result()).element());
      case SIZE -> arithmetic.exact(arrays.size(in.array()));
      case ARRAY_ITEM -> arrayFunctions.item(in.array(), in.value(1), mode);
      case ELEMENT_AT -> arrayFunctions.elementAt(in.array(), in.value(1), mode);
      case ARRAY_CONTAINS -> arrayFunctions.contains(in.array(), arguments.get(1));
      case ARRAY_MIN -> arrayFunctions.extreme(false, in.array());
      case ARRAY_MAX -> arrayFunctions.extreme(true, in.array());
    };
  }

  private Lowered cast(Lowered value, DataType from, DataType to, Mode mode) {
    if (from.equals(to)) {
      return value;
    }
    if (from == Simple.VOID) {
      return inputs.literal(null, to);
    }
    if (from instanceof DataType.Array(DataType source)
        && to instanceof DataType.Array(DataType target)) {
      Elements array = (Elements) value;
      return arrays.map(
          array,
          ir.call(),
          false,
          array.contents().origin(),
          (element, _) ->
              new Slot(
                  ir.bool(true),
                  choices.strict(List.of(element), cast(element, source, target, mode))));
    }
    return arithmetic.cast(((Scalar) value).value(), Types.storage(from), Types.storage(to), mode);
  }

  private Scalar round(Overload overload, List<Lowered> arguments) {
    Arguments in = new Arguments(arguments);
    Value number = in.value(0);
    long scale = ((Node.Constant) in.value(1).node()).bits();
    if (number.lane().isFloat()) {
      return Rounding.halfUp(ir, number, (int) scale)
          .map(arithmetic::exact)
          .orElseGet(() -> invoke(overload, arguments));
    }
    return arithmetic.round(number, (int) scale, storage(overload), overload.mode());
  }

  /// Calls the function's scalar method, a column at a time.
  private Scalar invoke(Overload overload, List<Lowered> arguments) {
    if (overload.nullRule() == NullRule.ACCEPT
        || !arguments.stream().allMatch(Scalar.class::isInstance)) {
      throw new Unlowerable(overload.name() + " takes nulls or arrays, and has no lowering");
    }
    Value guard =
        arguments.stream()
            .map(argument -> ir.and(argument.valid(), ir.not(argument.failed())))
            .reduce(ir.bool(true), ir::and);
    List<Value> values = arguments.stream().map(argument -> ((Scalar) argument).value()).toList();
    Value result = ir.invoke(overload, values, guard, Types.lane(overload.result()));
    Scalar checked =
        arithmetic.checked(
            result, ir.reported(result, true), overload.mode() == Mode.TRY ? Mode.TRY : Mode.ANSI);
    return checked.with(
        ir.and(checked.valid(), ir.not(ir.reported(result, false))), checked.failed());
  }

  private Scalar shift(Op op, Arguments in) {
    Lane lane = in.value(0).lane();
    return exact(op, in.value(0), ir.convert(in.value(1), lane));
  }

  private Scalar exact(Op op, Value... operands) {
    return arithmetic.exact(ir.apply(op, operands));
  }

  private static Storage storage(Overload overload) {
    return Types.storage(overload.result());
  }

  private record Arguments(List<Lowered> all) {
    Value value(int index) {
      return ((Scalar) all.get(index)).value();
    }

    Contents array() {
      return ((Elements) all.getFirst()).contents();
    }
  }
}
