package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;

/// What a generated loop does with a value, at one address.
public sealed interface Effect {
  List<Value> operands();

  /// Writes the value at each position of the tile.
  record Write(Value value) implements Effect {
    @Override
    public List<Value> operands() {
      return List.of(value);
    }
  }

  /// Writes the numbers for which `keep` is true, one after the other.
  record Pack(Value value, Value keep) implements Effect {
    @Override
    public List<Value> operands() {
      return List.of(value, keep);
    }
  }

  /// Counts the positions of the tile at which a `BOOL` is true.
  record Count(Value condition) implements Effect {
    @Override
    public List<Value> operands() {
      return List.of(condition);
    }
  }

  /// Combines each segment into its parent's total, whose lane may be wider than the operand's.
  record Total(Reduction reduction, Value operand, Lane lane) implements Effect {
    @Override
    public List<Value> operands() {
      return List.of(operand);
    }
  }
}
