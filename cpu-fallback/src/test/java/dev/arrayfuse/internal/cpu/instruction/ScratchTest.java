package dev.arrayfuse.internal.cpu.instruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import org.junit.jupiter.api.Test;

class ScratchTest {

  /// Memory that waited for the garbage collector would pile up, as a run makes little garbage.
  @Test
  void itsMemoryIsReusedAtOnceEvenIfARunStopsHalfway() {
    BlockPool.SHARED.trim(0);
    long address = abandonBuffers(40);
    long idle = BlockPool.SHARED.idleBytes();
    assertTrue(idle >= 40L * 256 * Long.BYTES, idle + " bytes");
    assertEquals(address, abandonBuffers(40));
    assertEquals(idle, BlockPool.SHARED.idleBytes());
  }

  private static long abandonBuffers(int count) {
    try (Scratch scratch = new Scratch(256)) {
      for (int i = 0; i < count; i++) {
        scratch.acquire();
      }
      return scratch.address(0);
    }
  }
}
