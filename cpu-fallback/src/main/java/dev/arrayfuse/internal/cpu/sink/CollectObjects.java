package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes a list of each parent's objects.
public final class CollectObjects extends Instruction {
  private final Frame parent;
  private final Register total;
  private final Register operand;
  private final List<List<@Nullable Object>> lists = new ArrayList<>();

  public CollectObjects(Frame frame, Frame parent, Register total, Register operand) {
    super(frame, List.of(operand));
    this.parent = parent;
    this.total = total;
    this.operand = operand;
  }

  @Override
  protected void begin() {
    for (int i = 0; i < parent.tile.size; i++) {
      lists.add(new ArrayList<>());
    }
  }

  @Override
  protected void run() {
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
  protected void end() {
    var _ = lists.toArray(total.allocateObjects());
    lists.clear();
  }
}
