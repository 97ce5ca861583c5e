package dev.arrayfuse.internal.columnar.memory;

import org.apache.arrow.memory.util.MemoryUtil;

/// The C library's heap.
final class SystemMemory implements BlockSource {
  private static final long SMALLEST_ON_HUGE_PAGES = 8 << 20;

  @Override
  public long allocate(long bytes) {
    long address;
    try {
      address = MemoryUtil.allocateMemory(bytes);
    } catch (OutOfMemoryError _) {
      return 0;
    }
    if (bytes >= SMALLEST_ON_HUGE_PAGES) {
      HugePages.advise(address, bytes);
    }
    return address;
  }

  @Override
  public void free(long address) {
    MemoryUtil.freeMemory(address);
  }
}
