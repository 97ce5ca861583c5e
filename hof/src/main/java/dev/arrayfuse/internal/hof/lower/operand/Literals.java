package dev.arrayfuse.internal.hof.lower.operand;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Weight;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.number.DecimalArithmetic;
import dev.arrayfuse.internal.hof.lower.text.Texts;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.ConstantInputs;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.math.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Constants, and the arrays and structs that an expression spells out.
public final class Literals {
  /// Each read of an array that is spelled out in the IR chooses among all its items, so a longer
  /// literal is an input.
  private static final int LONGEST_SPELLED_OUT = 8;

  /// The same, for all that it holds at every level.
  private static final int HEAVIEST_SPELLED_OUT = 256;

  private final Builder ir;
  private final Choices choices;
  private final Inputs inputs;
  private final Texts texts;
  private final ConstantInputs constants;

  Literals(Builder ir, Choices choices, Inputs inputs, Texts texts, ConstantInputs constants) {
    this.ir = ir;
    this.choices = choices;
    this.inputs = inputs;
    this.texts = texts;
    this.constants = constants;
  }

  /// An array or a map, read as a parameter is.
  public Lowered input(Expr.Literal literal) {
    return constants.remember(
        inputs.parameter(constants.slot(new ConstantInput.Literal(literal)), literal.type()),
        literal);
  }

  public Lowered of(@Nullable Object value, DataType type) {
    Value valid = ir.bool(value != null);
    if (type instanceof DataType.Struct(List<DataType.Field> fields)) {
      return new Fields(
          IntStream.range(0, fields.size())
              .mapToObj(
                  i -> of(value instanceof List<?> own ? own.get(i) : null, fields.get(i).type()))
              .toList(),
          valid,
          ir.bool(false));
    }
    if (type instanceof DataType.Decimal) {
      BigInteger unscaled =
          value instanceof BigDecimal decimal ? decimal.unscaledValue() : BigInteger.ZERO;
      return DecimalArithmetic.of(Int128.of(ir, unscaled), type, valid, ir.bool(false));
    }
    DataType element = IrTypes.element(type);
    if (element == null) {
      return new Scalar(scalar(value, IrTypes.lane(type)), valid, ir.bool(false));
    }
    List<?> items = value instanceof List<?> own ? own : List.of();
    Expr.Literal literal = new Expr.Literal(value, type);
    if (items.size() > LONGEST_SPELLED_OUT
        || Weight.of(value, type, HEAVIEST_SPELLED_OUT) > HEAVIEST_SPELLED_OUT) {
      return input(literal);
    }
    Elements spelled = array(items.stream().map(item -> of(item, element)).toList(), element);
    return constants.remember(spelled.with(valid, ir.bool(false)), literal);
  }

  /// The array of those items. Their failures are the caller's to pass on, as for a struct.
  public Elements array(List<Lowered> items, DataType type) {
    List<Lowered> sound = sound(items);
    Domain level = sound.stream().map(Lowered::level).reduce(ir.call(), Domain::inner);
    Function<Value, Slot> slots =
        index -> new Slot(ir.bool(true), items.isEmpty() ? of(null, type) : pick(sound, 0, index));
    return new Elements(
        new Contents(ir.i32(items.size()), level, false, Origin.NONE, slots),
        ir.bool(true),
        ir.bool(false),
        true);
  }

  public Fields struct(List<Lowered> fields) {
    return new Fields(sound(fields), ir.bool(true), ir.bool(false));
  }

  private List<Lowered> sound(List<Lowered> values) {
    return values.stream().map(value -> value.with(value.valid(), ir.bool(false))).toList();
  }

  private Value scalar(@Nullable Object value, Lane lane) {
    return switch (value) {
      case null -> ir.constant(lane, 0);
      case Boolean flag -> ir.bool(flag);
      case Text text -> texts.literal(text);

      case Number number ->
          ir.constant(
              lane,
              lane.isFloat() ? ScalarOps.toBits(lane, number.doubleValue()) : number.longValue());
      default -> throw new IllegalArgumentException(value.getClass() + " as " + lane);
    };
  }

  /// A binary search, so that the depth of the choices is logarithmic.
  private Lowered pick(List<Lowered> items, int first, Value index) {
    if (items.size() == 1) {
      return items.getFirst();
    }
    int half = items.size() / 2;
    List<Lowered> lower = items.subList(0, half);
    List<Lowered> upper = items.subList(half, items.size());
    Value low = ir.lt(index, ir.i32(first + half));
    if (low.isConstant()) {
      return low.isConstant(1) ? pick(lower, first, index) : pick(upper, first + half, index);
    }
    return choices.select(low, pick(lower, first, index), pick(upper, first + half, index));
  }
}
