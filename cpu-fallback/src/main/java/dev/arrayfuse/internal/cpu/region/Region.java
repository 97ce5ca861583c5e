package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.value.Indexes;
import dev.arrayfuse.internal.cpu.value.Operation;
import dev.arrayfuse.internal.cpu.value.Spread;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;

/// The end of a loop's body, which generated code can replace: its sinks, and the plain operations
/// that lead to them.
///
/// @param earlier the registers of earlier instructions that it uses
/// @param computed the registers that it fills itself, each with its value, operands first
/// @param values the value in each register of either kind
/// @param inputs what a generated loop loads
/// @param sinks its instructions, less those that fill a register
public record Region(
    List<Register> earlier,
    Map<Register, Value> computed,
    Map<Register, Value> values,
    List<Input> inputs,
    List<Instruction> sinks) {

  /// @param register the parent's, if it is captured
  record Input(Value value, Register register, boolean isCaptured) {}

  /// The region that some instructions make up.
  ///
  /// @param registers the loop's, of which the first `earlierCount` were filled before the region
  /// @param capture gives the parent's register for a value
  public static Region of(
      Loop loop,
      SequencedMap<Value, Register> registers,
      int earlierCount,
      List<Instruction> instructions,
      Function<Value, Register> capture) {
    Map<Register, Value> values = new HashMap<>();
    Map<Register, Value> computed = new LinkedHashMap<>();
    registers.forEach((value, register) -> values.put(register, value));
    registers.entrySet().stream()
        .skip(earlierCount)
        .forEach(entry -> computed.put(entry.getValue(), entry.getKey()));
    List<Register> used =
        instructions.stream()
            .flatMap(instruction -> instruction.registers.stream())
            .filter(values::containsKey)
            .distinct()
            .toList();
    List<Input> inputs = new ArrayList<>();
    for (Register register : used) {
      Value value = Objects.requireNonNull(values.get(register));
      if (value.isConstant()) {
        continue;
      }
      if (!value.domain().equals(loop.domain())) {
        inputs.add(new Input(value, capture.apply(value), true));
      } else if (!computed.containsKey(register) && !(value.node() instanceof Node.Index)) {
        inputs.add(new Input(value, register, false));
      }
    }
    return new Region(
        used.stream().filter(register -> !computed.containsKey(register)).toList(),
        computed,
        values,
        inputs,
        instructions.stream().filter(Region::isSink).toList());
  }

  private static boolean isSink(Instruction instruction) {
    return !(instruction instanceof Operation
        || instruction instanceof Spread
        || instruction instanceof Indexes);
  }
}
