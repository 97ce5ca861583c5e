package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.List;

/// A gather at `start + index`, as of the second array of a `zip_with` or of `b[i]`. It reads runs
/// as a [Read] does, but a run may leave its source, and is zero there.
public final class Slide extends Instruction {
  private final Register out;
  private final Window window;
  private final Locate location;
  private final Read inBounds;

  public Slide(Frame frame, Register out, Window window, Locate location) {
    super(frame, List.of(out));
    this.out = out;
    this.window = window;
    this.location = location;
    inBounds = new Read(frame, out, window, location);
  }

  @Override
  protected void run() {
    if (isInBounds()) {
      inBounds.run();
      return;
    }
    Storage wide = out.lane.storage();
    long target = out.allocate();
    out.ahead = 0;
    Native.fill(
        target, wide.bytes(Math.ceilDiv(frame.tile.size, Long.SIZE) * (long) Long.SIZE), (byte) 0);
    for (int run = 0; run < location.runs; run++) {
      long from = Math.max(location.source[run], 0);
      int count = (int) Math.max(0, Math.min(end(run), window.count()) - from);
      long to = location.begin[run] + from - location.source[run];
      if (count > 0) {
        window.copy(from, target, to, count);
      }
    }
    out.settle();
  }

  private boolean isInBounds() {
    for (int run = 0; run < location.runs; run++) {
      if (location.source[run] < 0 || end(run) > window.count()) {
        return false;
      }
    }
    return true;
  }

  private long end(int run) {
    return (long) location.source[run] + location.length(run);
  }
}
