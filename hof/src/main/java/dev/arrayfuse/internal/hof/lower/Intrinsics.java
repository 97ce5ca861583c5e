package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.cast.PlainCasts;
import dev.arrayfuse.internal.hof.lower.collection.ArrayFunctions;
import dev.arrayfuse.internal.hof.lower.collection.MapMatches;
import dev.arrayfuse.internal.hof.lower.collection.Searches;
import dev.arrayfuse.internal.hof.lower.collection.SetFunctions;
import dev.arrayfuse.internal.hof.lower.number.Arithmetic;
import dev.arrayfuse.internal.hof.lower.number.DecimalArithmetic;
import dev.arrayfuse.internal.hof.lower.object.Variadic;
import dev.arrayfuse.internal.hof.lower.operand.Ordering;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.math.Exponential;
import dev.arrayfuse.internal.hof.math.Logarithm;
import dev.arrayfuse.internal.hof.math.Power;
import dev.arrayfuse.internal.hof.math.Rounding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The kernel operations of each intrinsic. A result has the validity and failure of the function
/// alone.
final class Intrinsics {
  private final Toolkit kit;
  private final Builder ir;
  private final Arithmetic arithmetic;
  private final DecimalArithmetic decimals;
  private final Ordering ordering;
  private final ArrayFunctions arrayFunctions;
  private final Searches searches;
  private final SetFunctions sets;

  Intrinsics(Toolkit kit) {
    this.kit = kit;
    ir = kit.ir();
    arithmetic = kit.arithmetic();
    decimals = new DecimalArithmetic(ir, arithmetic);
    ordering = kit.ordering();
    arrayFunctions = new ArrayFunctions(ir, kit.arrays(), ordering);
    searches = new Searches(kit);
    sets = new SetFunctions(kit);
  }

  /// Null if the function has no lowering for those arguments.
  @Nullable Lowered lower(Overload overload, List<Lowered> arguments) {
    Intrinsic intrinsic = overload.intrinsic();
    if (intrinsic == null) {
      return null;
    }
    Mode mode = overload.mode();
    Arguments in = new Arguments(arguments);
    boolean ofArray =
        !arguments.isEmpty() && overload.parameters().getFirst() instanceof DataType.Array;
    return switch (intrinsic) {
      case EQUAL -> exact(ordering.compare(arguments.get(0), arguments.get(1)).equal());
      case NULL_SAFE_EQUAL ->
          exact(ordering.compareWithNulls(arguments.get(0), arguments.get(1)).equal());
      case LESS -> exact(ordering.compare(arguments.get(0), arguments.get(1)).less());
      case LESS_OR_EQUAL -> exact(ordering.compare(arguments.get(0), arguments.get(1)).atMost());
      case GREATER -> exact(ordering.compare(arguments.get(1), arguments.get(0)).less());
      case GREATER_OR_EQUAL -> exact(ordering.compare(arguments.get(1), arguments.get(0)).atMost());
      case IS_NULL -> exact(ir.not(arguments.getFirst().valid()));
      case GREATEST, LEAST ->
          arguments.stream()
              .reduce((a, b) -> ordering.extreme(intrinsic == Intrinsic.GREATEST, a, b))
              .orElseThrow();
      case CAST ->
          PlainCasts.isPlain(overload.parameters().getFirst(), overload.result())
              ? new PlainCasts(kit, decimals)
                  .cast(
                      arguments.getFirst(),
                      overload.parameters().getFirst(),
                      overload.result(),
                      mode)
              : null;
      case RETYPE -> arguments.getFirst();
      case STRUCT -> kit.literals().struct(arguments);
      case FIELD -> ((Fields) arguments.getFirst()).fields().get(in.constant(1));
      // Each element of an array that is spelled out chooses among all the items.
      case ARRAY ->
          Variadic.isLong(overload) && !kit.forDevice()
              ? null
              : kit.literals().array(arguments, ((DataType.Array) overload.result()).element());
      case ZIP ->
          arguments.isEmpty()
              ? null
              : arrayFunctions.zip(
                  arguments.stream().map(array -> ((Elements) array).contents()).toList());
      case SIZE -> exact(kit.arrays().sizeAlone(in.array()));
      case ARRAY_ITEM -> ofArray ? arrayFunctions.item(in.array(), in.value(1), mode) : null;
      case ELEMENT_AT -> ofArray ? arrayFunctions.elementAt(in.array(), in.value(1), mode) : null;
      case ARRAY_CONTAINS, CONTAINS_KEY ->
          searches.contains(in.array(), overload.parameters().getFirst(), arguments.get(1));
      case ARRAY_POSITION ->
          searches.position(in.array(), overload.parameters().getFirst(), arguments.get(1));
      case MAP_ITEM ->
          searches.item(in.array(), overload.parameters().getFirst(), arguments.get(1));
      case SLICE ->
          isCut(in.array()) ? arrayFunctions.slice(in.array(), in.value(1), in.value(2)) : null;
      case REVERSE -> isCut(in.array()) ? arrayFunctions.reverse(in.array()) : null;
      case MATCH -> new MapMatches(kit).match(in.array(), in.array(1));
      case DISTINCT -> sets.distinct(in.array());
      case UNION -> sets.union(in.array(), in.array(1), overload.result());
      case INTERSECT, EXCEPT ->
          sets.difference(
              in.array(), in.array(1), overload.result(), intrinsic == Intrinsic.INTERSECT);
      case OVERLAP -> sets.overlap(in.array(), in.array(1), overload.parameters().getFirst());
      case SORT ->
          sets.sort(
              in.array(), in.constant(1) == 1 ? Arrangement.ASCENDING : Arrangement.DESCENDING);
      case SORT_NULLS_LAST -> sets.sort(in.array(), Arrangement.ASCENDING_NULLS_LAST);
      case ARRAY_MIN -> arrayFunctions.extreme(false, in.array());
      case ARRAY_MAX -> arrayFunctions.extreme(true, in.array());
      case OCTET_LENGTH -> exact(kit.texts().length(in.value(0)));
      case STARTS_WITH -> exact(kit.texts().startsWith(in.value(0), in.value(1)));
      case ENDS_WITH -> exact(kit.texts().endsWith(in.value(0), in.value(1)));
      case CONTAINS -> exact(kit.texts().contains(in.value(0), in.value(1)));
      case SCRAMBLE -> exact(arithmetic.scramble(in.value(0), in.value(1)));
      case CONCAT -> kit.growingTexts().concat(arguments);
      case CONCAT_WS -> kit.growingTexts().join(arguments, kit.texts());
      case FLATTEN,
          GUARDED,
          USER,
          LENGTH,
          SUBSTRING,
          LEFT,
          RIGHT,
          TRIM,
          TRIM_START,
          TRIM_END,
          LOWER,
          UPPER,
          SPLIT_PART ->
          null;
      default ->
          IrTypes.isPlain(overload.result())
                  && overload.parameters().stream().allMatch(IrTypes::isPlain)
              ? onNumbers(intrinsic, overload, in)
              : decimals.lower(overload, arguments);
    };
  }

  /// A list that exists is cheaper to cut as one.
  private boolean isCut(Contents array) {
    return !kit.boxes().isBoxed(array);
  }

  private @Nullable Scalar onNumbers(Intrinsic intrinsic, Overload overload, Arguments in) {
    Mode mode = overload.mode();
    Storage type = IrTypes.storage(overload.result());
    Value a = in.value(0);
    Value b = in.value(in.all().size() - 1);
    return switch (intrinsic) {
      case ADD -> arithmetic.binary(Op.ADD, Op.ADD_OVERFLOWS, a, b, type, mode);
      case SUBTRACT -> arithmetic.binary(Op.SUB, Op.SUB_OVERFLOWS, a, b, type, mode);
      case MULTIPLY -> arithmetic.binary(Op.MUL, Op.MUL_OVERFLOWS, a, b, type, mode);
      case DIVIDE -> exact(ir.div(a, b));
      case INTEGRAL_DIVIDE -> arithmetic.integralDivide(a, b, mode);
      case REMAINDER -> exact(ir.apply(Op.REM, a, b));
      case PMOD -> exact(arithmetic.pmod(a, b));
      case NEGATE -> arithmetic.sign(Op.NEG, a, type, mode);
      case ABS -> arithmetic.sign(Op.ABS, a, type, mode);
      case BIT_AND -> exact(ir.and(a, b));
      case BIT_OR -> exact(ir.or(a, b));
      case BIT_XOR -> exact(ir.apply(Op.XOR, a, b));
      case BIT_NOT, NOT -> exact(ir.not(a));
      case BIT_COUNT ->
          exact(arithmetic.bitCount(a, IrTypes.storage(overload.parameters().getFirst())));
      case SHIFT_LEFT -> exact(ir.apply(Op.SHL, a, ir.convert(b, a.lane())));
      case SHIFT_RIGHT -> exact(ir.apply(Op.SHR, a, ir.convert(b, a.lane())));
      case SHIFT_RIGHT_UNSIGNED -> exact(ir.apply(Op.USHR, a, ir.convert(b, a.lane())));
      case IS_NAN -> exact(ir.and(in.all().getFirst().valid(), ordering.isNan(a)));
      case FLOOR -> arithmetic.toWhole(ir.apply(Op.FLOOR, a), mode);
      case CEIL ->
          arithmetic.toWhole(ir.apply(Op.NEG, ir.apply(Op.FLOOR, ir.apply(Op.NEG, a))), mode);
      case ROUND -> round(a, in.constant(1), type, mode);
      case SQRT -> exact(ir.apply(Op.SQRT, a));
      case EXP -> exact(Exponential.exp(ir, a));
      case LN -> arithmetic.checked(Logarithm.log(ir, a), ir.le(a, ir.f64(0)), Mode.TRY);
      case POW -> exact(Power.pow(ir, a, b));
      case SIGNUM -> exact(arithmetic.signum(a));
      default -> throw new IllegalArgumentException(intrinsic + " is not a function of numbers");
    };
  }

  private @Nullable Scalar round(Value number, int scale, Storage type, Mode mode) {
    if (number.lane().isFloat()) {
      return exact(Rounding.halfUp(ir, number, scale).orElse(null));
    }
    return arithmetic.round(number, scale, type, mode);
  }

  private @Nullable Scalar exact(@Nullable Value value) {
    return value == null ? null : arithmetic.exact(value);
  }

  private record Arguments(List<Lowered> all) {
    Value value(int index) {
      return ((Scalar) all.get(index)).value();
    }

    int constant(int index) {
      return (int) ((Node.Constant) value(index).node()).bits();
    }

    Contents array() {
      return array(0);
    }

    Contents array(int index) {
      return ((Elements) all.get(index)).contents();
    }
  }
}
