package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Repeats the parent's objects for their elements.
final class SpreadObjects extends Instruction {
  private final Register out;
  private final Register parent;

  SpreadObjects(Frame frame, Register out, Register parent) {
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
