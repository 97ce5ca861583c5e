package dev.arrayfuse.internal.cpu.instruction;

import java.util.List;

/// One step of a loop, on one tile. A class and not an interface, because the call is cheaper.
public abstract class Instruction {
  public final Frame frame;

  /// The registers of its own loop that it reads or writes. Each is released after its last
  /// instruction.
  public final List<Register> registers;

  protected Instruction(Frame frame, List<Register> registers) {
    this.frame = frame;
    this.registers = registers;
  }

  /// Runs before the first tile of each of the parent's tiles, even if there is none.
  protected void begin() {}

  protected abstract void run();

  /// Runs after the last of those tiles.
  protected void end() {}
}
