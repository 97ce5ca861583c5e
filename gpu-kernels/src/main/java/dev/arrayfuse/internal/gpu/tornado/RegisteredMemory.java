package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.CudaContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/// Whole pages of host memory that CUDA has pinned. They are registered past TornadoVM's own list
/// of pins, all of which it drops when any plan is closed.
final class RegisteredMemory implements BlockSource {
  /// The largest page of any system, so that no two registrations share one.
  private static final long PAGE = 64 << 10;

  private final CudaContext cuda;
  private final Map<Long, Arena> arenas = new ConcurrentHashMap<>();

  RegisteredMemory(CudaContext cuda) {
    this.cuda = cuda;
  }

  @Override
  public long allocate(long bytes) {
    Arena arena = Arena.ofShared();
    MemorySegment pages;
    try {
      pages = arena.allocate((bytes + PAGE - 1) & -PAGE, PAGE);
    } catch (OutOfMemoryError _) {
      arena.close();
      return 0;
    }
    if (cuda.registerPinnedMemory(pages.address(), pages.byteSize()) != 0) {
      arena.close();
      return 0;
    }
    arenas.put(pages.address(), arena);
    return pages.address();
  }

  @Override
  public void free(long address) {
    cuda.unregisterPinnedMemory(address);
    Objects.requireNonNull(arenas.remove(address)).close();
  }
}
