package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.hof.hash.Prober;
import java.util.List;
import java.util.stream.Stream;

/// Probes a hash table at each position.
public final class Find extends Instruction {
  private final Prober prober = new Prober();
  private final Register out;
  private final List<Register> operands;

  /// @param operands the table, and then the key
  public Find(Frame frame, Register out, List<Register> operands) {
    super(frame, Stream.concat(operands.stream(), Stream.of(out)).toList());
    this.out = out;
    this.operands = operands;
  }

  @Override
  protected void run() {
    long tables = operands.get(0).dense();
    long keys = operands.get(1).dense();
    if (operands.size() == 2) {
      prober.findWords(tables, keys, out.allocate(), frame.tile.size);
    } else {
      prober.findBytes(tables, keys, operands.get(2).dense(), out.allocate(), frame.tile.size);
    }
    out.settle();
  }
}
