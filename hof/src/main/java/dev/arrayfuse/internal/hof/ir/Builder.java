package dev.arrayfuse.internal.hof.ir;

import dev.arrayfuse.internal.expr.Interrupts;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes the values of one plan.
///
/// It interns them, which shares equal subexpressions, and puts each in the outermost domain that
/// has all its operands, which hoists it. Both are safe even for what can fail, since a failure is
/// only a value.
public final class Builder {
  private static final Set<Op> COMMUTATIVE =
      EnumSet.of(
          Op.ADD,
          Op.MUL,
          Op.MIN,
          Op.MAX,
          Op.AND,
          Op.OR,
          Op.XOR,
          Op.EQ,
          Op.ADD_OVERFLOWS,
          Op.MUL_OVERFLOWS);

  private record ValueKey(Node node, Lane lane, Domain domain) {}

  private record DomainKey(Domain parent, Value length, int variant) {}

  private final Domain call = new Domain(null, null);
  private final Domain rows = new Domain(call, null);
  private final List<Value> values = new ArrayList<>();
  private final Map<ValueKey, Value> interned = new HashMap<>();
  private final Map<DomainKey, Domain> domains = new HashMap<>();
  private final Map<Value, List<Value>> textChoices = new HashMap<>();
  private final Simplifier simplifier = new Simplifier(this);

  /// Every value so far, in the order of their ids.
  public List<Value> values() {
    return List.copyOf(values);
  }

  public int valueCount() {
    return values.size();
  }

  public Domain call() {
    return call;
  }

  public Domain rows() {
    return rows;
  }

  /// The domain of `length` positions for each of the parent's.
  ///
  /// @param variant tells apart domains that must not share a loop; 0 for the shared one
  public Domain domain(Domain parent, Value length, int variant) {
    return domains.computeIfAbsent(
        new DomainKey(parent, length, variant), _ -> new Domain(parent, length));
  }

  /// That of a `TEXT` is the empty string.
  public Value constant(Lane lane, long bits) {
    return lane == Lane.TEXT ? span(i64(0), i32(0)) : intern(new Node.Constant(bits), lane, call);
  }

  /// A whole number in any lane.
  public Value number(Lane lane, long value) {
    return constant(lane, lane.isFloat() ? ScalarOps.toBits(lane, (double) value) : value);
  }

  public Value bool(boolean value) {
    return constant(Lane.BOOL, value ? 1 : 0);
  }

  public Value i32(int value) {
    return constant(Lane.I32, value);
  }

  public Value i64(long value) {
    return constant(Lane.I64, value);
  }

  public Value f32(float value) {
    return constant(Lane.F32, Float.floatToRawIntBits(value));
  }

  public Value f64(double value) {
    return constant(Lane.F64, Double.doubleToRawLongBits(value));
  }

  public Value index(Domain domain) {
    return intern(new Node.Index(), Lane.I32, domain);
  }

  public Value read(Domain domain, Source source, Value start) {
    return intern(new Node.Read(source, start), source.storage().lane(), domain);
  }

  /// A value of which nothing is known, for a back end that rebuilds some operations apart from
  /// their program.
  public Value unknown(Domain domain, int number, Lane lane) {
    return read(
        domain, new Source.Input(number, List.of(), Source.Part.VALUES, lane.storage()), i32(0));
  }

  /// A store is filled a few rows at a time, so reading it is never hoisted out of the rows.
  public Value gather(Source source, Value position) {
    Domain domain =
        source instanceof Sink.Store ? position.domain().inner(rows) : position.domain();
    return intern(new Node.Gather(source, position), source.storage().lane(), domain);
  }

  public Value apply(Op op, Value... arguments) {
    boolean swap = COMMUTATIVE.contains(op) && order(arguments[0]) > order(arguments[1]);
    List<Value> operands = swap ? List.of(arguments[1], arguments[0]) : List.of(arguments);
    if (!Signatures.fit(op, operands)) {
      throw new IllegalArgumentException(op + " on " + operands.stream().map(Value::lane).toList());
    }
    Lane lane = operands.getLast().lane();
    Domain domain = innermost(operands);
    if (domain.isCall() && operands.stream().allMatch(Value::isConstant)) {
      long bits =
          ScalarOps.apply(op, lane, bits(operands, 0), bits(operands, 1), bits(operands, 2));
      return constant(Signatures.result(op, lane), bits);
    }
    Value simpler = simplifier.simplify(op, operands);
    if (simpler == null && lane == Lane.TEXT) {
      return chooseText(operands.getFirst(), operands.get(1), operands.getLast());
    }
    return simpler != null
        ? simpler
        : intern(new Node.Apply(op, operands), Signatures.result(op, lane), domain);
  }

  private Value chooseText(Value condition, Value then, Value otherwise) {
    Value chosen =
        span(
            select(condition, then.parts().getFirst(), otherwise.parts().getFirst()),
            select(condition, then.parts().getLast(), otherwise.parts().getLast()));
    textChoices.putIfAbsent(chosen, List.of(condition, then, otherwise));
    return chosen;
  }

  /// The operands of the `SELECT` that gave a string, or null if none did.
  public @Nullable List<Value> choiceOf(Value text) {
    return textChoices.get(text);
  }

  public Value span(Value address, Value length) {
    return intern(new Node.Span(address, length), Lane.TEXT, innermost(List.of(address, length)));
  }

  public Value invoke(Routine routine, List<Value> arguments, Value guard) {
    Node.Invoke invoke = new Node.Invoke(routine, List.copyOf(arguments), guard);
    boolean isText = routine.result() == Lane.TEXT;
    Value result =
        intern(invoke, isText ? Lane.I64 : routine.result(), innermost(invoke.dependencies()));
    return isText ? span(result, reported(result, Node.Report.LENGTH)) : result;
  }

  /// What the invocation that gave `result` reported.
  public Value reported(Value result, Node.Report report) {
    Value invocation = result.parts().getFirst();
    Lane lane = report == Node.Report.LENGTH ? Lane.I32 : Lane.BOOL;
    return intern(new Node.Reported(invocation, report), lane, invocation.domain());
  }

  public Value find(Value table, List<Value> key) {
    Node.Find find = new Node.Find(table, key);
    return intern(find, Lane.I32, innermost(find.operands()));
  }

  public Value listed(Value list, Value position) {
    return intern(
        new Node.Listed(list, position), Lane.I32, list.domain().inner(position.domain()));
  }

  public Value arrange(Sink.Arrange sink) {
    return result(sink, 0, Lane.I64);
  }

  public Value scan(Domain domain, Value addend) {
    return addend.isConstant(1) ? index(domain) : intern(new Node.Scan(addend), Lane.I32, domain);
  }

  public Value reduce(Domain over, Reduction reduction, Value operand) {
    if (reduction.takesBooleans() && !operand.domain().equals(over)) {
      // What is the same for every element needs no loop.
      Value anywhere = and(operand, lt(i32(0), over.length()));
      return switch (reduction) {
        case COUNT -> select(operand, over.length(), i32(0));
        case FIRST -> select(anywhere, i32(0), i32(Reduction.NONE));
        default -> anywhere;
      };
    }
    return result(new Sink.Reduce(over, reduction, operand), 0, reduction.result(operand.lane()));
  }

  public Value firstOverflow(Domain over, Value start, Value addend, Storage range) {
    return result(new Sink.FirstOverflow(over, start, addend, range), 0, Lane.I32);
  }

  /// The slots of an ordered fold after its last element.
  ///
  /// @param step gives the next slots from the current ones
  public List<Value> fold(Domain over, List<Value> starts, UnaryOperator<List<Value>> step) {
    Sink.Fold fold = new Sink.Fold(over, starts);
    int firstState = values.size();
    List<Value> states =
        IntStream.range(0, starts.size())
            .mapToObj(slot -> intern(new Node.State(fold, slot), starts.get(slot).lane(), over))
            .toList();
    List<Value> next = step.apply(states);
    fold.close(next, values.subList(firstState, values.size()));
    return IntStream.range(0, starts.size())
        .mapToObj(
            slot ->
                next.get(slot).equals(states.get(slot))
                    ? starts.get(slot)
                    : result(fold, slot, starts.get(slot).lane()))
        .toList();
  }

  /// The `I32` that an `I64` is known to equal, or null.
  public @Nullable Value narrowed(Value wide) {
    return simplifier.narrow(wide);
  }

  /// Java's cast to another number lane, or the value itself if it has that lane.
  public Value convert(Value value, Lane lane) {
    if (value.lane() == lane) {
      return value;
    }
    return switch (lane) {
      case I32 -> apply(Op.TO_I32, value);
      case I64 -> apply(Op.TO_I64, value);
      case F32 -> apply(Op.TO_F32, value);
      case F64 -> apply(Op.TO_F64, value);
      case BOOL, REF, TEXT -> throw new IllegalArgumentException(lane + " is not a number lane");
    };
  }

  public Value add(Value a, Value b) {
    return apply(Op.ADD, a, b);
  }

  public Value sub(Value a, Value b) {
    return apply(Op.SUB, a, b);
  }

  public Value mul(Value a, Value b) {
    return apply(Op.MUL, a, b);
  }

  public Value div(Value a, Value b) {
    return apply(Op.DIV, a, b);
  }

  public Value and(Value a, Value b) {
    return apply(Op.AND, a, b);
  }

  public Value or(Value a, Value b) {
    return apply(Op.OR, a, b);
  }

  public Value not(Value a) {
    return apply(Op.NOT, a);
  }

  public Value eq(Value a, Value b) {
    return apply(Op.EQ, a, b);
  }

  public Value lt(Value a, Value b) {
    return apply(Op.LT, a, b);
  }

  public Value le(Value a, Value b) {
    return apply(Op.LE, a, b);
  }

  /// The count is a constant.
  public Value shift(Op op, Value value, int count) {
    return apply(op, value, constant(value.lane(), count));
  }

  /// Whether an index is not [Reduction#NONE].
  public Value isFound(Value index) {
    return lt(index, i32(Reduction.NONE));
  }

  public Value select(Value condition, Value then, Value otherwise) {
    return apply(Op.SELECT, condition, then, otherwise);
  }

  private Value result(Sink sink, int slot, Lane lane) {
    return intern(new Node.Result(sink, slot), lane, sink.over().parent());
  }

  private Domain innermost(List<Value> operands) {
    Domain domain = call;
    for (Value operand : operands) {
      domain = domain.inner(operand.domain());
    }
    return domain;
  }

  private Value intern(Node node, Lane lane, Domain domain) {
    Interrupts.check();
    return interned.computeIfAbsent(
        new ValueKey(node, lane, domain),
        _ -> {
          values.add(new Value(values.size(), node, lane, domain));
          return values.getLast();
        });
  }

  private static int order(Value value) {
    return value.isConstant() ? Integer.MAX_VALUE : value.id();
  }

  private static long bits(List<Value> constants, int index) {
    return index < constants.size() ? ((Node.Constant) constants.get(index).node()).bits() : 0;
  }
}
