package dev.arrayfuse.internal.cpu.sink;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.arrayfuse.internal.cpu.instruction.Appender;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class AppendTest {
  /// Buffers are cut from shared slabs, so the end of a full one can be the start of a source.
  @Test
  void valuesThatLieJustPastAFullBufferAreNotTakenToBeInIt() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment slab =
          arena.allocate(16, 4).copyFrom(MemorySegment.ofArray(new int[] {1, 2, 3, 4}));
      Moving buffer = new Moving(arena, slab.asSlice(0, 2 * Integer.BYTES));
      Appender appender = new Appender(Storage.I32);
      appender.open(buffer, 2);
      appender.extend(2);
      Frame frame = new Frame(new Primitives(), Tile.CAPACITY);
      frame.tile.add(0, 0, 2);
      Register keep = new Register(Lane.BOOL, frame);
      keep.setUniform(1);
      Register value = new Register(Lane.I32, frame);
      value.view(appender.end());

      new Append(frame, appender, keep, value).run();

      assertArrayEquals(new int[] {1, 2, 3, 4}, buffer.memory.toArray(JAVA_INT));
    }
  }

  /// `int`s that move to new memory when they need more.
  private static final class Moving implements OutputBuffer {
    private final Arena arena;
    private MemorySegment memory;

    Moving(Arena arena, MemorySegment memory) {
      this.arena = arena;
      this.memory = memory;
    }

    @Override
    public long reserve(long count) {
      if (count > capacity()) {
        memory = arena.allocate(4 * count, 4).copyFrom(memory);
      }
      return memory.address();
    }

    @Override
    public long capacity() {
      return memory.byteSize() / Integer.BYTES;
    }

    @Override
    public void finish(long count) {}
  }
}
