package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import java.util.List;
import java.util.stream.IntStream;

/// Conditional evaluation without branches: every operand is computed, and only the failures of
/// those that Spark would have evaluated are passed on.
public final class Choices {
  private final Builder ir;

  public Choices(Builder ir) {
    this.ir = ir;
  }

  /// Whether a `BOOLEAN` is not null and has that value.
  public Value is(Scalar condition, boolean expected) {
    return ir.and(condition.valid(), expected ? condition.value() : ir.not(condition.value()));
  }

  public Lowered branch(Scalar condition, Lowered then, Lowered otherwise) {
    return failingAlso(select(is(condition, true), then, otherwise), condition.failed());
  }

  public Lowered coalesce(Lowered first, Lowered rest) {
    return failingAlso(select(first.valid(), first, rest), first.failed());
  }

  public Scalar logical(boolean isAnd, Scalar left, Scalar right) {
    Value leftDecides = is(left, !isAnd);
    Value decided = ir.or(leftDecides, is(right, !isAnd));
    return new Scalar(
        isAnd ? ir.and(left.value(), right.value()) : ir.or(left.value(), right.value()),
        ir.or(ir.and(left.valid(), right.valid()), decided),
        ir.or(left.failed(), ir.and(ir.not(leftDecides), right.failed())));
  }

  /// `result` as the value of a call that evaluates `operands` in order, and gives null at the
  /// first null.
  public Lowered strict(List<? extends Lowered> operands, Lowered result) {
    Value valid = result.valid();
    Value failed = result.failed();
    for (Lowered operand : operands.reversed()) {
      valid = ir.and(operand.valid(), valid);
      failed = ir.or(operand.failed(), ir.and(operand.valid(), failed));
    }
    return result.with(valid, failed);
  }

  public Lowered failingAlso(Lowered value, Value failed) {
    return value.with(value.valid(), ir.or(failed, value.failed()));
  }

  public Lowered select(Value condition, Lowered then, Lowered otherwise) {
    if (condition.isConstant()) {
      return condition.isConstant(1) ? then : otherwise;
    }
    Value valid = ir.select(condition, then.valid(), otherwise.valid());
    Value failed = ir.select(condition, then.failed(), otherwise.failed());
    // Against a plain NULL only the validity is chosen, which keeps an array in the loop that it
    // was in.
    if (then.valid().isConstant(0) || otherwise.valid().isConstant(0)) {
      return (then.valid().isConstant(0) ? otherwise : then).with(valid, failed);
    }
    return switch (then) {
      case Scalar scalar ->
          new Scalar(
              ir.select(condition, scalar.value(), ((Scalar) otherwise).value()), valid, failed);
      case WideDecimal wide ->
          new WideDecimal(
              wide.unscaled().orElse(condition, ((WideDecimal) otherwise).unscaled()),
              valid,
              failed);
      case Fields struct -> {
        List<Lowered> others = ((Fields) otherwise).fields();
        yield new Fields(
            IntStream.range(0, others.size())
                .mapToObj(i -> select(condition, struct.fields().get(i), others.get(i)))
                .toList(),
            valid,
            failed);
      }
      case Elements array -> {
        Elements other = (Elements) otherwise;
        Contents contents = select(condition, array.contents(), other.contents());
        yield new Elements(contents, valid, failed, array.emptyWhenNull() && other.emptyWhenNull());
      }
    };
  }

  private Contents select(Value condition, Contents then, Contents otherwise) {
    if (then.equals(otherwise)) {
      return then;
    }
    return new Contents(
            ir.select(condition, then.length(), otherwise.length()),
            then.level().inner(otherwise.level()).inner(condition.domain()),
            then.isSparse() || otherwise.isSparse(),
            new Origin(null, then.origin().variant(), List.of(then.origin(), otherwise.origin())),
            index -> {
              Slot first = then.at(index);
              Slot second = otherwise.at(index);
              return new Slot(
                  ir.select(condition, first.keep(), second.keep()),
                  select(condition, first.element(), second.element()));
            })
        .chosenBy(new Contents.Choice(condition, then, otherwise));
  }
}
