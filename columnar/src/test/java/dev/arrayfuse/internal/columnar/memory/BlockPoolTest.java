package dev.arrayfuse.internal.columnar.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BlockPoolTest {
  private static final int BLOCK = 1 << 16;
  private static final int PAGE = 4096;

  private final BufferAllocator allocator = new RootAllocator(32 << 20);
  private final BlockPool pool = new BlockPool(3 * BLOCK);

  @AfterEach
  void freeAll() {
    pool.trim(0);
    allocator.close();
  }

  @Test
  void aLiveBlockIsChargedAndAnIdleOneIsNot() {
    try (ArrowBuf block = pool.take(BLOCK, allocator)) {
      assertEquals(0, block.memoryAddress() % 64);
      assertEquals(BLOCK, allocator.getAllocatedMemory());
    }
    assertEquals(0, allocator.getAllocatedMemory());
    assertEquals(BLOCK, pool.idleBytes());
  }

  @Test
  void keepsTheWarmestBlocksWithinItsLimitAndReusesThemFirst() {
    List<ArrowBuf> blocks = new ArrayList<>(List.of(pool.take(BLOCK / 2, allocator)));
    for (int i = 0; i < 5; i++) {
      blocks.add(pool.take(BLOCK, allocator));
    }
    blocks.forEach(ArrowBuf::close);
    assertEquals(3 * BLOCK, pool.idleBytes());
    try (ArrowBuf first = pool.take(BLOCK - 100, allocator);
        ArrowBuf second = pool.take(BLOCK, allocator)) {
      assertTrue(Math.abs(blocks.get(5).memoryAddress() - first.memoryAddress()) < PAGE);
      assertTrue(Math.abs(blocks.get(4).memoryAddress() - second.memoryAddress()) < PAGE);
    }
  }

  @Test
  void aBlockOfUpToTwiceTheSizeIsReusedAndKeepsItsSize() {
    pool.take(BLOCK, allocator).close();
    pool.take(BLOCK / 2, allocator).close();
    assertEquals(BLOCK, pool.idleBytes());
    pool.take(BLOCK / 4, allocator).close();
    assertEquals(BLOCK + BLOCK / 4, pool.idleBytes());
  }

  @Test
  void largeBlocksThatAreTakenTogetherStartAtDifferentPlacesInAPage() {
    List<ArrowBuf> blocks = Stream.generate(() -> pool.take(BLOCK, allocator)).limit(64).toList();
    long places = blocks.stream().map(block -> block.memoryAddress() % PAGE).distinct().count();
    blocks.forEach(block -> block.setOne(0, block.capacity()));
    blocks.forEach(ArrowBuf::close);

    assertEquals(64, places);
  }

  @Test
  void aBlockLargerThanThePoolIsFreedAtOnce() {
    try (ArrowBuf block = pool.take(20 << 20, allocator)) {
      block.setOne(0, block.capacity());
    }
    assertEquals(0, pool.idleBytes());
  }

  @Test
  void aRefusedBlockReturnsToThePool() {
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 100)) {
      assertThrows(OutOfMemoryException.class, () -> pool.take(BLOCK, small));
    }
    assertEquals(BLOCK, pool.idleBytes());
  }

  @Test
  void aBoundedPoolMakesRoomAmongItsIdleBlocksAndOtherwiseDeclines() {
    BlockPool bounded = BlockPool.bounded(new SystemMemory(), 3 * BLOCK);
    try (ArrowBuf _ = bounded.take(BLOCK, allocator)) {
      bounded.take(BLOCK, allocator).close();
      assertNull(bounded.tryTake(3 * BLOCK, allocator));
      assertEquals(BLOCK, bounded.idleBytes());
      try (ArrowBuf _ = bounded.take(2 * BLOCK, allocator)) {
        assertEquals(0, bounded.idleBytes());
        assertNull(bounded.tryTake(1, allocator));
      }
    }
    assertEquals(3 * BLOCK, bounded.idleBytes());
    bounded.trim(0);
  }

  @Test
  void aWorkspaceUsesItsPreferredPoolUntilThatIsFull() {
    BlockPool bounded = BlockPool.bounded(new SystemMemory(), BLOCK);
    try (Workspace workspace = new Workspace(allocator)) {
      workspace.allocate(BLOCK, bounded);
      workspace.allocate(BLOCK, bounded);
      assertEquals(2 * BLOCK, allocator.getAllocatedMemory());
    }
    assertEquals(BLOCK, bounded.idleBytes());
    bounded.trim(0);
  }

  @Test
  void aWorkspacesBuffersAreAlignedAndApart() {
    try (Workspace workspace = new Workspace(allocator)) {
      List<ArrowBuf> buffers = new ArrayList<>();
      for (int bytes = 0; bytes < 40_000; bytes += 1 + bytes / 3) {
        ArrowBuf buffer = workspace.allocate(bytes);
        assertEquals(0, buffer.memoryAddress() % 64);
        Native.fill(
            buffer.memoryAddress(), BlockPool.align(Math.max(1, bytes)), (byte) buffers.size());
        buffers.add(buffer);
      }
      for (int i = 1; i < buffers.size(); i++) {
        assertEquals(i, buffers.get(i).getByte(0));
        assertEquals(i, buffers.get(i).getByte(buffers.get(i).capacity() - 1));
      }
      long before = allocator.getAllocatedMemory();
      workspace.release(buffers.getLast());
      assertTrue(allocator.getAllocatedMemory() <= before - buffers.getLast().capacity());
    }
  }
}
