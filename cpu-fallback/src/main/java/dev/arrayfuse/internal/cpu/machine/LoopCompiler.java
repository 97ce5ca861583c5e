package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.scalar.CompiledFold;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Spans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Turns one loop into instructions. Each value is computed just before the first sink that needs
/// it, so that few are live at once.
final class LoopCompiler {
  private final Machine machine;
  private final Loop loop;
  private final @Nullable LoopCompiler parent;
  private final Frame frame;
  private final List<Instruction> instructions = new ArrayList<>();
  private final SequencedMap<Value, Register> registers = new LinkedHashMap<>();
  private final Map<Value, Locate> locations = new HashMap<>();
  private final Map<Value, Invoke> invocations = new HashMap<>();

  /// The parent's registers for the results of this loop's sinks.
  private final Map<Node.Result, Register> results = new HashMap<>();

  /// All the parent's registers that this loop uses.
  private final Set<Register> outer = new LinkedHashSet<>();

  LoopCompiler(Machine machine, Loop loop, @Nullable LoopCompiler parent) {
    this.machine = machine;
    this.loop = loop;
    this.parent = parent;
    frame = machine.frame(loop.domain().depth());
  }

  Body compile() {
    loop.inner().forEach(this::emitLoop);
    Map<Value, List<Sink.FirstOverflow>> checks = new HashMap<>();
    Set<Sink> sinks = new LinkedHashSet<>();
    for (Sink sink : loop.sinks()) {
      // An overflow check reads the running sum, so it goes with that reduction.
      if (sink instanceof Sink.FirstOverflow check) {
        checks.computeIfAbsent(check.addend(), _ -> new ArrayList<>()).add(check);
        sinks.add(new Sink.Reduce(loop.domain(), Reduction.SUM, check.addend()));
      } else {
        sinks.add(sink);
      }
    }
    List<Instruction> aims = new ArrayList<>();
    Consumer<Sink> emitSink =
        sink -> {
          switch (sink) {
            case Sink.Store store -> emitStore(store, aims);
            case Sink.Reduce reduce ->
                emitReduce(
                    reduce,
                    reduce.reduction() == Reduction.SUM
                        ? checks.getOrDefault(reduce.operand(), List.of())
                        : List.of());
            case Sink.Fold fold -> emitFold(fold);
            case Sink.Arrange arrange -> emitArrange(arrange);
            case Sink.FirstOverflow _ -> throw new IllegalStateException("It runs with its sum");
          }
        };
    boolean mayFuse = machine.fusion != Fusion.NEVER && parent != null && !runsInLockstep(loop);
    Map<Boolean, List<Sink>> byFusion =
        sinks.stream().collect(Collectors.partitioningBy(sink -> mayFuse && isPlain(sink)));
    byFusion.getOrDefault(false, List.of()).forEach(emitSink);
    emitRegion(byFusion.getOrDefault(true, List.of()), emitSink);
    instructions.addAll(0, aims);
    return new Body(instructions);
  }

  private static boolean isPlain(Sink sink) {
    return !(sink instanceof Sink.Arrange)
        && sink.operands().stream().noneMatch(operand -> operand.lane() == Lane.REF);
  }

  private static boolean runsInLockstep(Loop loop) {
    return loop.sinks().stream()
        .anyMatch(sink -> sink instanceof Sink.Fold fold && !fold.isStraightLine());
  }

  private void emitRegion(List<Sink> sinks, Consumer<Sink> emitSink) {
    List<Value> wanted =
        sinks.stream()
            .flatMap(
                sink ->
                    (sink instanceof Sink.Fold fold
                            ? machine.foldLoops.of(fold).inputs()
                            : sink.operands())
                        .stream())
            .toList();
    Optional<List<Value>> border = RegionBorder.of(loop, wanted);
    border.ifPresent(this::registers);
    int firstInstruction = instructions.size();
    int earlierValues = registers.size();
    sinks.forEach(emitSink);
    if (border.isPresent() && !sinks.isEmpty()) {
      List<Instruction> own = instructions.subList(firstInstruction, instructions.size());
      Region region = Region.of(loop, registers, earlierValues, own, this::outer);
      Instruction run = new RunRegion(frame, region, new Body(own), machine.fusion);
      own.clear();
      instructions.add(run);
    }
  }

  private void emitLoop(Loop inner) {
    if (CopyRuns.replaces(inner)) {
      inner
          .sinks()
          .forEach(
              sink -> instructions.add(CopyRuns.of(sink, frame, machine.buffers, this::register)));
      return;
    }
    LoopCompiler compiler = new LoopCompiler(machine, inner, this);
    for (Value result : inner.results()) {
      Register register = define(result);
      compiler.results.put((Node.Result) result.node(), register);
      compiler.outer.add(register);
    }
    Register length =
        inner.domain().isRows() ? machine.rowCount : register(inner.domain().length());
    compiler.outer.add(length);
    Body body = compiler.compile();

    instructions.add(
        new InnerLoop(
            frame,
            List.copyOf(compiler.outer),
            length,
            compiler.frame.tile,
            body,
            runsInLockstep(inner)));
  }

  private void emitStore(Sink.Store store, List<Instruction> aims) {
    Appender appender = machine.buffers.appender(store);
    List<Value> span = Spans.of(store.value());
    if (span != null) {
      instructions.add(
          CopyRuns.ofSpans(
              frame,
              appender,
              register(store.keep()),
              register(span.getFirst()),
              register(span.getLast())));
      return;
    }
    Register value = register(store.value());
    if (value.lane == Lane.REF) {
      instructions.add(
          new ObjectInstructions.AppendBytes(frame, appender, register(store.keep()), value));
      return;
    }
    boolean direct =
        store.keep().isConstant(1)
            && store.storage() == value.lane.storage()
            && value.lane != Lane.BOOL;
    if (direct
        && store.value().node() instanceof Node.Apply
        && store.value().domain().equals(loop.domain())) {
      aims.add(new Append.Aim(frame, appender, value));
    }
    instructions.add(new Append(frame, appender, register(store.keep()), value));
  }

  private void emitReduce(Sink.Reduce reduce, List<Sink.FirstOverflow> checks) {
    Register total = result(reduce, 0, reduce.reduction().result(reduce.operand().lane()));
    if (reduce.reduction().takesBooleans()) {
      instructions.add(
          new ReduceMask(frame, reduce.reduction(), total, register(reduce.operand())));
      return;
    }
    if (reduce.reduction() == Reduction.LIST) {
      instructions.add(
          new ObjectInstructions.Collect(frame, parent().frame, total, register(reduce.operand())));
      return;
    }
    // A sum widens as it adds, which halves the work.
    Value narrow =
        reduce.reduction() == Reduction.SUM ? reduce.operand().operandOf(Op.TO_I64, 0) : null;
    Register operand =
        register(narrow != null && narrow.lane() == Lane.I32 ? narrow : reduce.operand());
    for (Sink.FirstOverflow check : checks) {
      instructions.add(
          new FindOverflow(
              frame,
              check.range(),
              result(check, 0, Lane.I32),
              outer(check.start()),
              total,
              operand));
    }
    instructions.add(new Reduce(frame, reduce.reduction(), total, operand));
  }

  private void emitArrange(Sink.Arrange sink) {
    instructions.add(
        new Arrange(
            frame,
            parent().frame,
            sink.arrangement(),
            result(sink, 0, Lane.I64),
            outer(loop.domain().length()),
            machine.buffers.temporary(),
            registers(sink.operands())));
  }

  private void emitFold(Sink.Fold fold) {
    List<Register> states =
        IntStream.range(0, fold.starts().size()).mapToObj(slot -> state(fold, slot)).toList();
    Accumulators accumulators =
        new Accumulators(parent().frame, states, fold.starts().stream().map(this::outer).toList());
    if (fold.isStraightLine()) {
      CompiledFold compiled = machine.foldLoops.of(fold);
      instructions.add(
          new FoldInOrder(frame, compiled, accumulators, registers(compiled.inputs())));
    } else {
      instructions.add(new FoldInLockstep(frame, accumulators, registers(fold.steps())));
    }
  }

  private List<Register> registers(List<Value> values) {
    return values.stream().map(this::register).toList();
  }

  /// The register of a value, after the instructions that compute it. It does not recurse: chains
  /// can be long.
  private Register register(Value wanted) {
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

  /// The operands that a value needs for each position, and not just for each parent.
  private List<Value> tileOperands(Value value) {
    if (!value.domain().equals(loop.domain()) || Slide.startOf(value) != null) {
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
          Node.Listed _ ->
          value.operands();
    };
  }

  private void emit(Value value) {
    if (value.node() instanceof Node.Reported(Value invocation, boolean failure)
        && value.domain().equals(loop.domain())) {
      registers.put(value, Objects.requireNonNull(invocations.get(invocation)).report(failure));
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
        Value start = Slide.startOf(value);
        yield start != null
            ? new Slide(frame, out, window, locate(start))
            : new Gather(frame, out, window, register(gather.position()));
      }
      case Node.Apply(Op op, List<Value> operands) ->
          switch (operands.getLast().lane()) {
            case BOOL -> new Logic(frame, op, out, registers(operands));
            case REF -> new ObjectInstructions.Select(frame, out, registers(operands));
            case I32, I64, F32, F64 -> new Compute(frame, op, out, registers(operands));
          };
      case Node.Invoke invoke -> {
        Invoke instruction =
            new Invoke(
                frame,
                invoke.routine(),
                out,
                registers(invoke.arguments()),
                register(invoke.guard()));
        invocations.put(value, instruction);
        yield instruction;
      }
      case Node.Find find -> new Find(frame, out, registers(find.operands()));
      case Node.Listed listed ->
          new Listed(frame, out, register(listed.list()), register(listed.position()));
      case Node.Scan scan -> new Scan(frame, out, register(scan.addend()));
      case Node.State(Sink.Fold fold, int slot) -> spread(out, state(fold, slot), true);
      case Node.Constant _, Node.Reported _, Node.Result _ ->
          throw new IllegalStateException(value + " has no instruction of its own");
    };
  }

  private Instruction spread(Register out, Register source, boolean changes) {
    return out.lane == Lane.REF
        ? new ObjectInstructions.Spread(frame, out, source)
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

  /// The parent's register for a captured value.
  private Register outer(Value value) {
    Register register = parent().register(value);
    outer.add(register);
    return register;
  }

  private Register state(Sink.Fold fold, int slot) {
    return result(fold, slot, fold.starts().get(slot).lane());
  }

  /// The parent's register that a sink accumulates in, whether or not the parent reads it.
  private Register result(Sink sink, int slot, Lane lane) {
    Register register =
        results.computeIfAbsent(
            new Node.Result(sink, slot), _ -> new Register(lane, parent().frame));
    outer.add(register);
    return register;
  }

  private LoopCompiler parent() {
    return Objects.requireNonNull(parent, "the call captures nothing");
  }
}
