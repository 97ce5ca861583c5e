package dev.arrayfuse.internal.cpu.machine;

import java.util.List;

/// One step of a loop, on one tile. A class and not an interface, because the call is cheaper.
abstract class Instruction {
  final Frame frame;

  /// The registers of its own loop that it reads or writes. Each is released after its last
  /// instruction.
  final List<Register> registers;

  Instruction(Frame frame, List<Register> registers) {
    this.frame = frame;
    this.registers = registers;
  }

  /// Runs before the first tile of each of the parent's tiles, even if there is none.
  void begin() {}

  abstract void run();

  /// Runs after the last of those tiles.
  void end() {}
}
