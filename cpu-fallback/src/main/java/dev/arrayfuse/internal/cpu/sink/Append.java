package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.cpu.instruction.Appender;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;

/// Feeds a store.
public final class Append extends Instruction {
  public final Register keep;
  public final Register value;

  private final Appender appender;
  private final Register packed;

  public Append(Frame frame, Appender appender, Register keep, Register value) {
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
  protected void run() {
    if (keep.isUniform(0)) {
      return;
    }
    int size = frame.tile.size;
    int count = keep.isUniform() ? size : Masks.count(keep.operand(), 0, size);
    if (value.lane == Lane.BOOL) {
      appendBits(size, count);
      return;
    }
    long source = value.dense();
    if (count < size) {
      long target = packingTarget(count);
      frame.primitives.compress(value.lane, target, source, keep.operand(), size);
      source = target;
    }
    appendNumbers(source, count);
  }

  /// Takes the kept numbers from a generated loop.
  public Outlet packing() {
    return new Outlet() {
      private long target;

      @Override
      public long open() {
        target = packingTarget(frame.tile.size);
        return target;
      }

      @Override
      public void close(long count) {
        appendNumbers(target, (int) count);
        packed.release();
      }
    };
  }

  /// Takes the number of kept values from a generated loop, where all are true.
  public Outlet countingOnes() {
    return new Outlet() {
      @Override
      public long open() {
        return 0;
      }

      @Override
      public void close(long count) {
        appender.appendOnes((int) count);
      }
    };
  }

  private long packingTarget(int count) {
    boolean direct =
        value.lane.storage() == appender.storage
            && appender.hasRoom((long) count + OutputBuffer.SLACK);
    return direct ? appender.end() : packed.allocate();
  }

  private void appendNumbers(long source, int count) {
    // Past the end of a full buffer lies other memory, which may be the source.
    boolean inPlace = appender.hasRoom(count) && source == appender.end();
    long target = appender.extend(count);
    if (!inPlace) {
      Cells.copy(value.lane.storage(), source, appender.storage, target, count);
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
  public static final class Aim extends Instruction {
    private final Appender appender;
    private final Register value;

    public Aim(Frame frame, Appender appender, Register value) {
      super(frame, List.of());
      this.appender = appender;
      this.value = value;
    }

    @Override
    protected void run() {
      value.destination =
          appender.hasRoom((long) frame.tile.size + OutputBuffer.SLACK) ? appender.end() : 0;
    }
  }
}
