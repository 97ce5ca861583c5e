package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.hof.ir.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Chooses between two objects at each position.
public final class SelectObjects extends Operation {
  public SelectObjects(Frame frame, Register out, List<Register> operands) {
    super(frame, Op.SELECT, out, operands);
  }

  @Override
  protected void run() {
    @Nullable Object[] objects = out.allocateObjects();
    for (int i = 0; i < frame.tile.size; i++) {
      objects[i] = (a.get(i) != 0 ? b : c).object(i);
    }
  }
}
