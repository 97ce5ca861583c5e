package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.expr.Text;
import java.util.List;
import java.util.Objects;

/// Appends the bytes of strings to a store.
final class AppendBytes extends Instruction {
  private final Appender appender;
  private final Register keep;
  private final Register value;

  AppendBytes(Frame frame, Appender appender, Register keep, Register value) {
    super(frame, List.of(keep, value));
    this.appender = appender;
    this.keep = keep;
    this.value = value;
  }

  @Override
  void run() {
    for (int i = 0; i < frame.tile.size; i++) {
      if (keep.get(i) != 0) {
        byte[] bytes = ((Text) Objects.requireNonNull(value.object(i))).bytes();
        Bytes.write(bytes, appender.extend(bytes.length));
      }
    }
  }
}
