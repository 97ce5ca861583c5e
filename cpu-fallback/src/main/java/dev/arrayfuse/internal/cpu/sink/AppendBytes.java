package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.cpu.instruction.Appender;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.expr.Text;
import java.util.List;
import java.util.Objects;

/// Appends the bytes of strings to a store.
public final class AppendBytes extends Instruction {
  private final Appender appender;
  private final Register keep;
  private final Register value;

  public AppendBytes(Frame frame, Appender appender, Register keep, Register value) {
    super(frame, List.of(keep, value));
    this.appender = appender;
    this.keep = keep;
    this.value = value;
  }

  @Override
  protected void run() {
    for (int i = 0; i < frame.tile.size; i++) {
      if (keep.get(i) != 0) {
        byte[] bytes = ((Text) Objects.requireNonNull(value.object(i))).bytes();
        Bytes.write(bytes, appender.extend(bytes.length));
      }
    }
  }
}
