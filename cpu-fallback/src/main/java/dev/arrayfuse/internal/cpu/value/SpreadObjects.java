package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Repeats the parent's objects for their elements.
public final class SpreadObjects extends Instruction {
  private final Register out;
  private final Register parent;

  public SpreadObjects(Frame frame, Register out, Register parent) {
    super(frame, List.of(out));
    this.out = out;
    this.parent = parent;
  }

  @Override
  protected void run() {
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
