package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.text.TextArena;
import dev.arrayfuse.internal.cpu.value.Compute;
import dev.arrayfuse.internal.cpu.value.Find;
import dev.arrayfuse.internal.cpu.value.Gather;
import dev.arrayfuse.internal.cpu.value.Indexes;
import dev.arrayfuse.internal.cpu.value.Invoke;
import dev.arrayfuse.internal.cpu.value.Listed;
import dev.arrayfuse.internal.cpu.value.Locate;
import dev.arrayfuse.internal.cpu.value.Logic;
import dev.arrayfuse.internal.cpu.value.Read;
import dev.arrayfuse.internal.cpu.value.Scan;
import dev.arrayfuse.internal.cpu.value.SelectObjects;
import dev.arrayfuse.internal.cpu.value.Slide;
import dev.arrayfuse.internal.cpu.value.Spread;
import dev.arrayfuse.internal.cpu.value.SpreadObjects;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Gives the values of one loop their registers. Each is computed when it is first asked for, so
/// that few are live at once.
final class ValueCompiler {
  final Frame frame;

  /// The loop's instructions so far.
  final List<Instruction> instructions = new ArrayList<>();

  /// The registers so far, in the order in which they are filled.
  final SequencedMap<Value, Register> registers = new LinkedHashMap<>();

  /// Holds the strings that the loop computes. It is the parent's if they outlive their tile.
  final TextArena arena;

  private final Machine machine;
  private final Loop loop;
  private final @Nullable ValueCompiler parent;
  private final Map<Value, Locate> locations = new HashMap<>();
  private final Map<Value, Invoke> invocations = new HashMap<>();

  /// The parent's registers for the results of this loop's sinks.
  private final Map<Node.Result, Register> results = new HashMap<>();

  private final Set<Register> outer = new LinkedHashSet<>();

  /// It also defines the loop's results in the parent.
  ValueCompiler(Machine machine, Loop loop, @Nullable ValueCompiler parent) {
    this.machine = machine;
    this.loop = loop;
    this.parent = parent;
    frame = machine.frame(loop.domain().depth());
    arena = parent != null && machine.passesOnStrings(loop) ? parent.arena : machine.newArena();
    for (Value result : loop.results()) {
      // A loop with folds is compiled twice, into the same results.
      Register register =
          Objects.requireNonNullElseGet(
              parent().registers.get(result), () -> parent().define(result));
      results.put((Node.Result) result.node(), register);
      outer.add(register);
    }
  }

  Frame parentFrame() {
    return parent().frame;
  }

  /// All the parent's registers that this loop uses.
  List<Register> outerRegisters() {
    return List.copyOf(outer);
  }

  /// The parent's register for the number of this loop's positions.
  Register length() {
    if (!loop.domain().isRows()) {
      return outer(loop.domain().length());
    }
    outer.add(machine.rowCount);
    return machine.rowCount;
  }

  /// One for each value, but two for a string.
  List<Register> registers(List<Value> values) {
    return parts(values).stream().map(this::register).toList();
  }

  private static List<Value> parts(List<Value> values) {
    return values.stream().flatMap(value -> value.parts().stream()).toList();
  }

  /// What must run first in each tile.
  List<Instruction> preparations() {
    boolean ownsArena = parent == null || !arena.equals(parent.arena);
    return ownsArena ? List.of(arena.resetting(frame)) : List.of();
  }

  /// The register of a value, after the instructions that compute it. It does not recurse: chains
  /// can be long.
  Register register(Value wanted) {
    Deque<Value> pending = new ArrayDeque<>(List.of(wanted));
    while (!pending.isEmpty()) {
      Value value = pending.peek();
      if (registers.containsKey(value)) {
        pending.pop();
        continue;
      }
      List<Value> missing =
          tileOperands(value).stream().filter(operand -> !registers.containsKey(operand)).toList();
      if (missing.isEmpty()) {
        emit(value);
      } else {
        missing.reversed().forEach(pending::push);
      }
    }
    return Objects.requireNonNull(registers.get(wanted));
  }

  /// The parent's register for a captured value.
  Register outer(Value value) {
    Register register = parent().register(value);
    outer.add(register);
    return register;
  }

  Register state(Sink.Fold fold, int slot) {
    return result(fold, slot, fold.starts().get(slot).lane());
  }

  /// The parent's register that a sink accumulates in, whether or not the parent reads it.
  Register result(Sink sink, int slot, Lane lane) {
    Register register =
        results.computeIfAbsent(
            new Node.Result(sink, slot), _ -> new Register(lane, parent().frame));
    outer.add(register);
    return register;
  }

  /// The operands that a value needs for each position, and not just for each parent.
  private List<Value> tileOperands(Value value) {
    if (!value.domain().equals(loop.domain()) || value.runStart() != null) {
      return List.of();
    }
    return switch (value.node()) {
      case Node.Constant _, Node.Index _, Node.Read _, Node.State _, Node.Result _ -> List.of();
      case Node.Scan scan -> List.of(scan.addend());
      case Node.Gather _,
          Node.Apply _,
          Node.Invoke _,
          Node.Reported _,
          Node.Find _,
          Node.Listed _,
          Node.Span _ ->
          parts(value.operands());
    };
  }

  private void emit(Value value) {
    if (value.node() instanceof Node.Reported(Value invocation, Node.Report report)
        && value.domain().equals(loop.domain())) {
      Register reported = Objects.requireNonNull(invocations.get(invocation)).report(report);
      reported.needsRange = machine.rangeDemand.includes(value);
      registers.put(value, reported);
      return;
    }
    Register out = define(value);
    if (value.node() instanceof Node.Constant(long bits)) {
      out.setUniform(bits);
    } else if (value.domain().equals(loop.domain())) {
      instructions.add(instruction(value, out));
    } else {
      instructions.add(spread(out, outer(value), false));
    }
  }

  private Instruction instruction(Value value, Register out) {
    return switch (value.node()) {
      case Node.Index _ -> new Indexes(frame, out);
      case Node.Read read ->
          new Read(frame, out, machine.buffers.reader(read.source()), locate(read.start()));
      case Node.Gather gather -> {
        Window window = machine.buffers.reader(gather.source());
        Value start = value.runStart();
        yield start != null
            ? new Slide(frame, out, window, locate(start))
            : new Gather(frame, out, window, register(gather.position()));
      }
      case Node.Apply(Op op, List<Value> operands) ->
          switch (operands.getLast().lane()) {
            case BOOL -> new Logic(frame, op, out, registers(operands));
            case REF -> new SelectObjects(frame, out, registers(operands));
            case TEXT -> throw new IllegalStateException("A string is chosen by its parts");
            case I32, I64, F32, F64 -> new Compute(frame, op, out, registers(operands));
          };
      case Node.Invoke invoke -> {
        Invoke instruction =
            new Invoke(
                frame,
                invoke.routine(),
                machine.callLoops.of(invoke.routine()),
                out,
                registers(invoke.arguments()),
                register(invoke.guard()),
                arena);
        invocations.put(value, instruction);
        yield instruction;
      }
      case Node.Find find -> new Find(frame, out, registers(find.operands()));
      case Node.Listed listed ->
          new Listed(frame, out, register(listed.list()), register(listed.position()));
      case Node.Scan scan -> new Scan(frame, out, register(scan.addend()));
      case Node.State(Sink.Fold fold, int slot) -> spread(out, state(fold, slot), true);
      case Node.Constant _, Node.Reported _, Node.Result _, Node.Span _ ->
          throw new IllegalStateException(value + " has no instruction of its own");
    };
  }

  private Instruction spread(Register out, Register source, boolean changes) {
    return out.lane == Lane.REF
        ? new SpreadObjects(frame, out, source)
        : new Spread(frame, out, source, changes);
  }

  private Locate locate(Value start) {
    return locations.computeIfAbsent(
        start,
        _ -> {
          Locate locate = new Locate(frame, outer(start));
          instructions.add(locate);
          return locate;
        });
  }

  private Register define(Value value) {
    Register register = new Register(value.lane(), frame);
    register.needsRange = machine.rangeDemand.includes(value);
    registers.put(value, register);
    return register;
  }

  private ValueCompiler parent() {
    return Objects.requireNonNull(parent, "the call captures nothing");
  }
}
