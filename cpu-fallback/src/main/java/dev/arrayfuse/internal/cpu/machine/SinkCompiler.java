package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.instruction.Appender;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.scalar.CompiledFold;
import dev.arrayfuse.internal.cpu.sink.Accumulators;
import dev.arrayfuse.internal.cpu.sink.Append;
import dev.arrayfuse.internal.cpu.sink.Arrange;
import dev.arrayfuse.internal.cpu.sink.CollectObjects;
import dev.arrayfuse.internal.cpu.sink.CollectTexts;
import dev.arrayfuse.internal.cpu.sink.CopyRuns;
import dev.arrayfuse.internal.cpu.sink.FindOverflow;
import dev.arrayfuse.internal.cpu.sink.FoldInLockstep;
import dev.arrayfuse.internal.cpu.sink.FoldInOrder;
import dev.arrayfuse.internal.cpu.sink.Reduce;
import dev.arrayfuse.internal.cpu.sink.ReduceMask;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Turns the sinks of one loop into instructions, each after those for the values that it needs.
final class SinkCompiler {
  private final Machine machine;
  private final Loop loop;
  private final ValueCompiler values;
  private final Frame frame;
  private final List<Instruction> instructions;
  private final Set<Sink> sinks = new LinkedHashSet<>();

  /// An overflow check reads the running sum, so it goes with that reduction.
  private final Map<Sink.Reduce, List<Sink.FirstOverflow>> checks = new HashMap<>();

  private final List<Instruction> aims = new ArrayList<>();

  SinkCompiler(Machine machine, Loop loop, ValueCompiler values) {
    this.machine = machine;
    this.loop = loop;
    this.values = values;
    frame = values.frame;
    instructions = values.instructions;
    for (Sink sink : loop.sinks()) {
      if (sink instanceof Sink.FirstOverflow check) {
        Sink.Reduce sum = new Sink.Reduce(loop.domain(), Reduction.SUM, check.addend());
        checks.computeIfAbsent(sum, _ -> new ArrayList<>()).add(check);
        sinks.add(sum);
      } else {
        sinks.add(sink);
      }
    }
  }

  /// Those to [#emit]: the loop's, with a sum in place of each overflow check.
  Set<Sink> sinks() {
    return sinks;
  }

  /// What must run first in each tile, for the stores that have been emitted.
  List<Instruction> aims() {
    return aims;
  }

  /// The values that a sink's instruction reads at each position.
  List<Value> inputs(Sink sink) {
    return sink instanceof Sink.Fold fold ? machine.foldLoops.of(fold).inputs() : sink.operands();
  }

  void emit(Sink sink) {
    switch (sink) {
      case Sink.Store store -> emitStore(store);
      case Sink.Reduce reduce -> emitReduce(reduce);
      case Sink.Fold fold -> emitFold(fold);
      case Sink.Arrange arrange -> emitArrange(arrange);
      case Sink.FirstOverflow _ -> throw new IllegalStateException("It runs with its sum");
    }
  }

  private void emitStore(Sink.Store store) {
    Appender appender = machine.buffers.appender(store);
    if (store.value().node() instanceof Node.Span(Value address, Value length)) {
      instructions.add(
          CopyRuns.ofSpans(
              frame,
              appender,
              values.register(store.keep()),
              values.register(address),
              values.register(length)));
      return;
    }
    Register value = values.register(store.value());
    boolean direct =
        store.keep().isConstant(1)
            && store.storage() == value.lane.storage()
            && value.lane != Lane.BOOL;
    if (direct
        && store.value().node() instanceof Node.Apply
        && store.value().domain().equals(loop.domain())) {
      aims.add(new Append.Aim(frame, appender, value));
    }
    instructions.add(new Append(frame, appender, values.register(store.keep()), value));
  }

  private void emitReduce(Sink.Reduce reduce) {
    Register total = values.result(reduce, 0, reduce.reduction().result(reduce.operand().lane()));
    if (reduce.reduction().takesBooleans()) {
      instructions.add(
          new ReduceMask(frame, reduce.reduction(), total, values.register(reduce.operand())));
      return;
    }
    if (reduce.reduction() == Reduction.LIST) {
      instructions.add(
          new CollectObjects(
              frame, values.parentFrame(), total, values.register(reduce.operand())));
      return;
    }
    // A sum widens as it adds, which halves the work.
    Value narrow =
        reduce.reduction() == Reduction.SUM ? reduce.operand().operandOf(Op.TO_I64, 0) : null;
    Register operand =
        values.register(narrow != null && narrow.lane() == Lane.I32 ? narrow : reduce.operand());
    for (Sink.FirstOverflow check : checks.getOrDefault(reduce, List.of())) {
      instructions.add(
          new FindOverflow(
              frame,
              check.range(),
              values.result(check, 0, Lane.I32),
              values.outer(check.start()),
              total,
              operand));
    }
    instructions.add(new Reduce(frame, reduce.reduction(), total, operand));
  }

  private void emitArrange(Sink.Arrange sink) {
    if (sink.arrangement() == Arrangement.STRINGS) {
      instructions.add(
          new CollectTexts(
              frame,
              values.parentFrame(),
              values.result(sink, 0, Lane.I64),
              values.length(),
              values.arena,
              values.registers(sink.operands())));
      return;
    }
    instructions.add(
        new Arrange(
            frame,
            values.parentFrame(),
            sink.arrangement(),
            values.result(sink, 0, Lane.I64),
            values.length(),
            machine.buffers.temporary(),
            values.registers(sink.operands())));
  }

  private void emitFold(Sink.Fold fold) {
    List<Register> states =
        IntStream.range(0, fold.starts().size())
            .mapToObj(slot -> values.state(fold, slot))
            .toList();
    Accumulators accumulators =
        new Accumulators(
            values.parentFrame(), states, fold.starts().stream().map(values::outer).toList());
    if (fold.isStraightLine()) {
      CompiledFold compiled = machine.foldLoops.of(fold);
      instructions.add(
          new FoldInOrder(frame, compiled, accumulators, values.registers(compiled.inputs())));
    } else {
      instructions.add(new FoldInLockstep(frame, accumulators, values.registers(fold.steps())));
    }
  }
}
