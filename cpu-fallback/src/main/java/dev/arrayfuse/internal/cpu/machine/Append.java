package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.List;

/// Feeds a store.
final class Append extends Instruction {
  private final Appender appender;
  private final Register keep;
  private final Register value;
  private final Register packed;

  Append(Frame frame, Appender appender, Register keep, Register value) {
    this(frame, appender, keep, value, new Register(value.lane, frame));
  }

  private Append(Frame frame, Appender appender, Register keep, Register value, Register packed) {
    super(frame, List.of(keep, value, packed));
    this.appender = appender;
    this.keep = keep;
    this.value = value;
    this.packed = packed;
  }

  @Override
  void run() {
    if (keep.isUniform(0)) {
      return;
    }
    int size = frame.tile.size;
    int count = keep.isUniform() ? size : Masks.count(keep.operand(), 0, size);
    if (value.lane == Lane.BOOL) {
      appendBits(size, count);
      return;
    }
    Storage wide = value.lane.storage();
    long source = value.dense();
    if (count < size) {
      boolean direct = wide == appender.storage && appender.hasRoom((long) count + 2 * Tile.SLACK);
      long target = direct ? appender.end() : packed.allocate();
      frame.primitives.compress(value.lane, target, source, keep.operand(), size);
      source = target;
    }
    boolean inPlace = source == appender.end();
    long target = appender.extend(count);
    if (!inPlace) {
      Cells.copy(wide, source, appender.storage, target, count);
    }
  }

  private void appendBits(int size, int count) {
    if (value.isUniform(1)) {
      appender.appendOnes(count);
    } else if (count == size) {
      appender.appendBits(value.dense(), count);
    } else {
      Masks.compress(packed.allocate(), value.dense(), keep.operand(), size);
      appender.appendBits(packed.operand(), count);
    }
  }

  /// Has a value computed straight into its store, where that has room for a primitive's overrun.
  static final class Aim extends Instruction {
    private final Appender appender;
    private final Register value;

    Aim(Frame frame, Appender appender, Register value) {
      super(frame, List.of());
      this.appender = appender;
      this.value = value;
    }

    @Override
    void run() {
      value.destination =
          appender.hasRoom((long) frame.tile.size + Tile.SLACK) ? appender.end() : 0;
    }
  }
}
