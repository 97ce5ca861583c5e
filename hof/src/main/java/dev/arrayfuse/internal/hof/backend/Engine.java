package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Optional;

/// A back end: something that runs the kernel IR.
public interface Engine {
  /// How `explain` names it.
  String name();

  /// Why it cannot compute that value exactly, given its operands. Empty if it can.
  Optional<String> lacks(Value value);

  /// Prepares a program none of whose values it lacks.
  Executable compile(Program program);

  /// The memory that it fills fastest.
  default BlockPool resultPool() {
    return BlockPool.SHARED;
  }
}
