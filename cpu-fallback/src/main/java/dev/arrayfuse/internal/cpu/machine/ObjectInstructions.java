package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.memory.Native;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The few instructions that take `REF`s, apart from calls and folds.
final class ObjectInstructions {
  private ObjectInstructions() {}

  static final class Select extends Operation {
    Select(Frame frame, Register out, List<Register> operands) {
      super(frame, Op.SELECT, out, operands);
    }

    @Override
    void run() {
      @Nullable Object[] objects = out.allocateObjects();
      for (int i = 0; i < frame.tile.size; i++) {
        objects[i] = (a.get(i) != 0 ? b : c).object(i);
      }
    }
  }

  /// Repeats the parent's objects for their elements.
  static final class Spread extends Instruction {
    private final Register out;
    private final Register parent;

    Spread(Frame frame, Register out, Register parent) {
      super(frame, List.of(out));
      this.out = out;
      this.parent = parent;
    }

    @Override
    void run() {
      Tile tile = frame.tile;
      @Nullable Object[] objects = out.allocateObjects();
      for (int segment = 0; segment < tile.segments; segment++) {
        Arrays.fill(
            objects,
            tile.begin[segment],
            tile.begin[segment + 1],
            parent.object(tile.parent[segment]));
      }
    }
  }

  /// Makes a list of each parent's objects.
  static final class Collect extends Instruction {
    private final Frame parent;
    private final Register total;
    private final Register operand;
    private final List<List<@Nullable Object>> lists = new ArrayList<>();

    Collect(Frame frame, Frame parent, Register total, Register operand) {
      super(frame, List.of(operand));
      this.parent = parent;
      this.total = total;
      this.operand = operand;
    }

    @Override
    void begin() {
      for (int i = 0; i < parent.tile.size; i++) {
        lists.add(new ArrayList<>());
      }
    }

    @Override
    void run() {
      Tile tile = frame.tile;
      for (int segment = 0; segment < tile.segments; segment++) {
        List<@Nullable Object> list = lists.get(tile.parent[segment]);
        for (int i = tile.begin[segment]; i < tile.begin[segment + 1]; i++) {
          Object element = operand.object(i);
          if (element != Register.Marker.SKIPPED) {
            list.add(element);
          }
        }
      }
    }

    @Override
    void end() {
      var _ = lists.toArray(total.allocateObjects());
      lists.clear();
    }
  }

  /// Appends the bytes of strings to a store.
  static final class AppendBytes extends Instruction {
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
          MemorySegment.copy(
              bytes,
              0,
              Native.ALL,
              ValueLayout.JAVA_BYTE,
              appender.extend(bytes.length),
              bytes.length);
        }
      }
    }
  }
}
