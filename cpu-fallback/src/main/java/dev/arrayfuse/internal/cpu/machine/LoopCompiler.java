package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.InnerLoop;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.region.Fusion;
import dev.arrayfuse.internal.cpu.region.Region;
import dev.arrayfuse.internal.cpu.region.RegionBorder;
import dev.arrayfuse.internal.cpu.region.RunRegion;
import dev.arrayfuse.internal.cpu.sink.CopyRuns;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    loop.inner().forEach(this::emitLoop);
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
    LoopCompiler compiler = new LoopCompiler(machine, inner, values);
    Register length = compiler.values.length();
    Body body = compiler.compile();
    instructions.add(
        new InnerLoop(
            values.frame,
            compiler.values.outerRegisters(),
            length,
            compiler.values.frame.tile,
            body,
            runsInLockstep(inner)));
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
