package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import java.util.List;

/// The elements of a tile. One run of numbers is used where it lies.
public final class Read extends Instruction {
  private final Register out;
  private final Window window;
  private final Locate location;

  public Read(Frame frame, Register out, Window window, Locate location) {
    super(frame, List.of(out));
    this.out = out;
    this.window = window;
    this.location = location;
  }

  @Override
  protected void run() {

    if (window.isAllValid()) {
      out.setUniform(1);
      return;
    }
    int first = location.source[0];
    long lastStart = window.readable() - frame.tile.size - OutputBuffer.SLACK;
    out.ahead = 0;
    if (location.runs == 1 && first <= lastStart && window.storage.bits() >= Integer.SIZE) {
      out.view(window.address(first));
      long next = Math.min((long) first + frame.tile.size, lastStart);
      out.ahead = window.address(next);
    } else {
      copyRuns(out.allocate());
    }
    out.settle();
  }

  private void copyRuns(long target) {
    for (int run = 0; run < location.runs; run++) {
      window.copy(location.source[run], target, location.begin[run], location.length(run));
    }
  }
}
