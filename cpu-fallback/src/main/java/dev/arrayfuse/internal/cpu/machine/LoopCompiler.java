package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.InnerLoop;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.lanes.AcrossRows;
import dev.arrayfuse.internal.cpu.lanes.FoldGroup;
import dev.arrayfuse.internal.cpu.region.Fusion;
import dev.arrayfuse.internal.cpu.region.Region;
import dev.arrayfuse.internal.cpu.region.RegionBorder;
import dev.arrayfuse.internal.cpu.region.RunRegion;
import dev.arrayfuse.internal.cpu.sink.CopyRuns;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Turns one loop into instructions: its inner loops, then the sinks that only primitives can feed,
/// and then its [Region].
final class LoopCompiler {
  private final Machine machine;
  private final Loop loop;
  private final ValueCompiler values;
  private final SinkCompiler sinks;
  private final List<Instruction> instructions;

  LoopCompiler(Machine machine, Loop loop, @Nullable ValueCompiler parent) {
    this.machine = machine;
    this.loop = loop;
    values = new ValueCompiler(machine, loop, parent);
    sinks = new SinkCompiler(machine, loop, values);
    instructions = values.instructions;
  }

  Body compile() {
    List<Loop> inner = loop.inner();
    for (int first = 0, end; first < inner.size(); first = end) {
      end = first + 1;
      if (machine.fusion == Fusion.NEVER || !FoldGroup.suits(inner.get(first))) {
        emitLoop(inner.get(first));
        continue;
      }
      while (end < inner.size() && mayJoin(inner.subList(first, end + 1))) {
        end++;
      }
      emitFolds(inner.subList(first, end));
    }
    boolean mayFuse =
        machine.fusion != Fusion.NEVER && !loop.domain().isCall() && !runsInLockstep(loop);
    List<Sink> fused = new ArrayList<>();
    for (Sink sink : sinks.sinks()) {
      if (mayFuse && isPlain(sink)) {
        fused.add(sink);
      } else {
        sinks.emit(sink);
      }
    }
    if (!fused.isEmpty()) {
      emitRegion(fused);
    }
    instructions.addAll(0, sinks.aims());
    instructions.addAll(0, values.preparations());
    return new Body(instructions);
  }

  private void emitLoop(Loop inner) {
    if (CopyRuns.replaces(inner)) {
      for (Sink sink : inner.sinks()) {
        instructions.add(CopyRuns.of(sink, values.frame, machine.buffers, values::register));
      }
      return;
    }
    instructions.add(new LoopCompiler(machine, inner, values).asInner());
  }

  private InnerLoop asInner() {
    Register length = values.length();
    Body body = compile();
    return new InnerLoop(
        values.parentFrame(),
        values.outerRegisters(),
        length,
        values.frame.tile,
        body,
        runsInLockstep(loop));
  }

  /// Whether the last of the loops can walk with the others, and has elements in common with them.
  private static boolean mayJoin(List<Loop> loops) {
    Loop last = loops.getLast();
    List<Loop> others = loops.subList(0, loops.size() - 1);
    if (!FoldGroup.suits(last)
        || !new FoldGroup(loops).isPlain()
        || Collections.disjoint(
            new FoldGroup(others).sources(), new FoldGroup(List.of(last)).sources())) {
      return false;
    }
    Set<Sink> earlier =
        others.stream().flatMap(each -> each.sinks().stream()).collect(Collectors.toSet());
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(last.captures());
    last.sinks().forEach(sink -> pending.addAll(sink.operands()));
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (earlier.contains(value.finishedSink())) {
        return false;
      }
      if (seen.add(value)) {
        pending.addAll(value.operands());
      }
    }
    return true;
  }

  private void emitFolds(List<Loop> loops) {
    FoldGroup group =
        machine.foldGroups.computeIfAbsent(loops.getFirst().sinks(), _ -> new FoldGroup(loops));
    List<LoopCompiler> compilers =
        loops.stream().map(each -> new LoopCompiler(machine, each, values)).toList();
    List<InnerLoop> whole = compilers.stream().map(LoopCompiler::asInner).toList();
    List<InnerLoop> rest =
        loops.stream()
            .map(LoopCompiler::withoutFolds)
            .filter(each -> !each.sinks().isEmpty())
            .map(each -> new LoopCompiler(machine, each, values).asInner())
            .toList();
    List<Register> results =
        group.slots().stream()
            .map(slot -> compilers.get(slot.loop()).values.state(slot.fold(), slot.index()))
            .toList();
    List<Register> captures = values.registers(group.captures());
    instructions.add(
        new AcrossRows(
            values.frame,
            group,
            new AcrossRows.Loops(whole, rest),
            captures,
            results,
            machine.buffers,
            machine.fusion));
  }

  private static Loop withoutFolds(Loop loop) {
    return new Loop(
        loop.domain(),
        loop.steps(),
        loop.sinks().stream().filter(sink -> !(sink instanceof Sink.Fold)).toList(),
        loop.captures(),
        loop.results().stream()
            .filter(result -> !(result.finishedSink() instanceof Sink.Fold))
            .toList(),
        loop.lambdas());
  }

  /// The sinks stay with the primitives if their region would be too large.
  private void emitRegion(List<Sink> fused) {
    List<Value> wanted = fused.stream().flatMap(sink -> sinks.inputs(sink).stream()).toList();
    Optional<List<Value>> border = RegionBorder.of(loop, wanted);
    border.ifPresent(values::registers);
    int firstInstruction = instructions.size();
    int earlierValues = values.registers.size();
    fused.forEach(sinks::emit);
    if (border.isPresent()) {
      List<Instruction> own = instructions.subList(firstInstruction, instructions.size());
      Region region = Region.of(loop, values.registers, earlierValues, own, values::outer);
      Instruction run = new RunRegion(values.frame, region, new Body(own), machine.fusion);
      own.clear();
      instructions.add(run);
    }
  }

  private static boolean isPlain(Sink sink) {
    return !(sink instanceof Sink.Arrange)
        && sink.operands().stream()
            .noneMatch(operand -> operand.lane() == Lane.REF || operand.lane() == Lane.TEXT);
  }

  private static boolean runsInLockstep(Loop loop) {
    return loop.sinks().stream()
        .anyMatch(sink -> sink instanceof Sink.Fold fold && !fold.isStraightLine());
  }
}
