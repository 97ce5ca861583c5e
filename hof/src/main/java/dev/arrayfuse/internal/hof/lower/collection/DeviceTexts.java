package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.resolve.Trees;
import dev.arrayfuse.internal.hof.hash.Fingerprints;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// String functions as plain operations on bytes, for a device. Most take a byte for a character,
/// so they have a doubt about a string that is not ASCII: they fail it, and the CPU computes that
/// row.
public final class DeviceTexts {
  /// Each link reads the bytes of the one before twice or more.
  private static final int LONGEST_CHAIN = 4;

  /// A string's bytes, and whether they may be wrong.
  private record Spelled(Contents bytes, Value doubt) {}

  /// The index of a key, and whether it may be wrong.
  public record Probe(Value index, Value doubt) {}

  private final Toolkit kit;
  private final Builder ir;
  private final boolean isOn;
  private final Map<Contents, Integer> chains = new HashMap<>();
  private boolean hasDoubts;

  public DeviceTexts(Toolkit kit, boolean isOn) {
    this.kit = kit;
    this.ir = kit.ir();
    this.isOn = isOn;
  }

  /// Whether a row can be computed again by itself, and no expression hides a failure.
  public static boolean suit(Projection projection) {
    return Trees.all(projection)
        .noneMatch(
            expr ->
                expr instanceof Expr.RowNumber
                    || (expr instanceof Expr.Call call
                        && (call.overload().nullRule() == NullRule.CATCH
                            || call.overload().intrinsic() == Intrinsic.USER)));
  }

  public boolean hasDoubts() {
    return hasDoubts;
  }

  /// The call without its routine if that can be, or else what the routine gives.
  public Lowered lower(Overload overload, List<Lowered> arguments, Lowered invoked) {
    Contents text =
        isOn && overload.intrinsic() != null && !arguments.isEmpty()
            ? bytes(arguments.getFirst())
            : null;
    if (text == null || arguments.stream().allMatch(argument -> argument.level().isCall())) {
      return invoked;
    }
    if (overload.intrinsic() == Intrinsic.LENGTH) {
      return doubted(text.length(), isBeyondAscii(text));
    }
    Spelled result = spell(overload, text, arguments);
    if (result == null) {
      return invoked;
    }
    chains.put(
        result.bytes(),
        1
            + arguments.stream()
                .mapToInt(argument -> chains.getOrDefault(bytes(argument), 0))
                .max()
                .orElse(0));
    kit.texts().spell(((Scalar) invoked).value(), result.bytes());
    return doubted(((Scalar) invoked).value(), result.doubt());
  }

  /// Finds a string by its fingerprint, and doubts a match whose bytes differ.
  ///
  /// @param keys gives the table's key with an index
  public @Nullable Probe probe(Value fingerprints, Lowered key, Function<Value, Lowered> keys) {
    Contents text = isOn && !key.level().isCall() ? bytes(key) : null;
    if (text == null) {
      return null;
    }
    Sweep sweep = sweep(text);
    Value fingerprint =
        sweep.combine(
            Reduction.SUM, ir.bool(true), Fingerprints.term(ir, sweep.index(), value(sweep)));
    Value index = ir.find(fingerprints, List.of(fingerprint));
    hasDoubts = true;
    Value isSame = kit.texts().equal(((Scalar) keys.apply(index)).value(), ((Scalar) key).value());
    return new Probe(index, ir.and(ir.isFound(index), ir.not(isSame)));
  }

  private Scalar doubted(Value value, Value doubt) {
    hasDoubts |= !doubt.isConstant(0);
    return new Scalar(value, ir.bool(true), doubt);
  }

  private @Nullable Spelled spell(Overload overload, Contents text, List<Lowered> arguments) {
    Intrinsic function = Objects.requireNonNull(overload.intrinsic());
    Value last = ((arguments.getLast() instanceof Scalar scalar) ? scalar.value() : ir.i32(0));
    Contents bytes =
        switch (function) {
          case SUBSTRING -> substring(text, ((Scalar) arguments.get(1)).value(), last);
          case LEFT -> substring(text, ir.i32(1), last);
          case RIGHT ->
              slice(
                  text,
                  ir.sub(text.length(), clamp(ir.convert(last, Lane.I64), text)),
                  text.length());
          case LOWER, UPPER -> flipCase(text, function == Intrinsic.LOWER ? 'A' : 'a');
          case TRIM, TRIM_START, TRIM_END -> arguments.size() == 1 ? trim(text, function) : null;
          case SPLIT_PART -> part(text, bytes(arguments.get(1)), last);
          default -> null;
        };
    if (bytes == null) {
      return function == Intrinsic.CONCAT ? concat(arguments) : null;
    }
    boolean countsBytes =
        overload.result() == DataType.Simple.BINARY
            || function == Intrinsic.TRIM
            || function == Intrinsic.TRIM_START
            || function == Intrinsic.TRIM_END;
    return new Spelled(bytes, countsBytes ? ir.bool(false) : isBeyondAscii(text));
  }

  private Contents substring(Contents text, Value position, Value length) {
    Value wide = ir.convert(position, Lane.I64);
    Value fromEnd =
        ir.select(ir.lt(position, ir.i32(0)), ir.convert(text.length(), Lane.I64), ir.i64(0));
    Value start = ir.add(wide, ir.select(ir.lt(ir.i32(0), position), ir.i64(-1), fromEnd));
    return slice(
        text, clamp(start, text), clamp(ir.add(start, ir.convert(length, Lane.I64)), text));
  }

  private Value clamp(Value offset, Contents text) {
    return ir.convert(
        ir.apply(Op.MAX, ir.apply(Op.MIN, offset, ir.convert(text.length(), Lane.I64)), ir.i64(0)),
        Lane.I32);
  }

  private Contents flipCase(Contents text, char first) {
    return contents(
        text.length(),
        text.level(),
        index -> {
          Value letter = at(text, index);
          Value flips = ir.and(ir.le(ir.i32(first), letter), ir.lt(letter, ir.i32(first + 26)));
          return ir.select(flips, ir.apply(Op.XOR, letter, ir.i32('a' ^ 'A')), letter);
        });
  }

  private Contents trim(Contents text, Intrinsic ends) {
    Sweep sweep = sweep(text);
    Value isKept = ir.not(ir.eq(value(sweep), ir.i32(' ')));
    Value end =
        ir.apply(
            Op.MAX,
            sweep.combine(Reduction.MAX, isKept, ir.add(sweep.index(), ir.i32(1))),
            ir.i32(0));
    return slice(
        text,
        ends == Intrinsic.TRIM_END ? ir.i32(0) : firstOrEnd(sweep, isKept),
        ends == Intrinsic.TRIM_START ? text.length() : end);
  }

  /// For a constant separator of one ASCII byte, and a constant position from the start.
  private @Nullable Contents part(Contents text, @Nullable Contents separator, Value position) {
    if (separator == null
        || !separator.length().isConstant(1)
        || !(at(separator, ir.i32(0)).node() instanceof Node.Constant(long sign) && sign >= 0)
        || !(position.node() instanceof Node.Constant(long number) && number > 0)) {
      return null;
    }
    Sweep sweep = sweep(text);
    Value separates = ir.eq(value(sweep), ir.i32((int) sign));
    Value isWithin = ir.eq(ir.scan(sweep.domain(), separates), ir.i32((int) number - 1));
    return slice(text, firstOrEnd(sweep, isWithin), firstOrEnd(sweep, ir.and(isWithin, separates)));
  }

  private @Nullable Spelled concat(List<Lowered> arguments) {
    Contents joined = bytes(arguments.getFirst());
    Value doubt = ir.bool(false);
    for (Lowered argument : arguments.subList(1, arguments.size())) {
      Contents head = joined;
      Contents tail = bytes(argument);
      if (head == null || tail == null) {
        return null;
      }
      Value isTooLong = ir.lt(ir.sub(ir.i32(Limits.TEXT_BYTES), head.length()), tail.length());
      doubt = ir.or(doubt, isTooLong);
      joined =
          contents(
              ir.select(isTooLong, ir.i32(0), ir.add(head.length(), tail.length())),
              head.level().inner(tail.level()),
              index ->
                  ir.select(
                      ir.lt(index, head.length()),
                      at(head, index),
                      at(tail, ir.sub(index, head.length()))));
    }
    return joined == null ? null : new Spelled(joined, doubt);
  }

  private Contents slice(Contents text, Value start, Value end) {
    return contents(
        ir.apply(Op.MAX, ir.sub(end, start), ir.i32(0)),
        text.level().inner(start.domain()),
        index -> at(text, ir.add(start, index)));
  }

  private Value isBeyondAscii(Contents text) {
    Sweep sweep = sweep(text);
    return sweep.any(ir.lt(value(sweep), ir.i32(0)));
  }

  private Value firstOrEnd(Sweep sweep, Value condition) {
    return ir.apply(Op.MIN, sweep.first(condition), sweep.domain().length());
  }

  private @Nullable Contents bytes(Lowered argument) {
    Contents bytes =
        argument instanceof Scalar(Value text, _, _) ? kit.texts().bytesOrLiteral(text) : null;
    return chains.getOrDefault(bytes, 0) < LONGEST_CHAIN ? bytes : null;
  }

  private Sweep sweep(Contents text) {
    return kit.arrays().sweep(text, text.level());
  }

  private static Value value(Sweep sweep) {
    return ((Scalar) sweep.element()).value();
  }

  private static Value at(Contents text, Value index) {
    return ((Scalar) text.at(index).element()).value();
  }

  private Contents contents(Value length, Domain level, UnaryOperator<Value> bytes) {
    return new Contents(
        length,
        level,
        false,
        Origin.NONE,
        index -> new Contents.Slot(ir.bool(true), Scalar.of(ir, bytes.apply(index))));
  }
}
