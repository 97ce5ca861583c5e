package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.expr.Interrupts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The instructions of one loop.
public final class Body {
  private final Instruction[] instructions;

  /// The registers that are dead after each instruction.
  private final Register[][] dead;

  public Body(List<Instruction> steps) {
    instructions = steps.toArray(Instruction[]::new);
    dead = new Register[instructions.length][];
    Set<Register> live = new HashSet<>();
    for (int i = instructions.length - 1; i >= 0; i--) {
      dead[i] = instructions[i].registers.stream().filter(live::add).toArray(Register[]::new);
    }
  }

  public void begin() {
    for (Instruction instruction : instructions) {
      instruction.begin();
    }
  }

  public void run() {
    Interrupts.check();
    for (int i = 0; i < instructions.length; i++) {
      instructions[i].run();
      for (Register register : dead[i]) {
        register.release();
      }
    }
  }

  public void end() {
    for (Instruction instruction : instructions) {
      instruction.end();
    }
  }
}
