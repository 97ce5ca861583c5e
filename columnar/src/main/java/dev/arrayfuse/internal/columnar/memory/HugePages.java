package dev.arrayfuse.internal.columnar.memory;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/// Asks Linux to back a large block with 2 MiB pages. A result too large for the pool is always
/// fresh memory, and with small pages its faults take longer than computing it.
final class HugePages {
  private static final long PAGE_BYTES = 2 << 20;
  private static final int MADV_HUGEPAGE = 14;
  private static final Optional<MethodHandle> MADVISE = madvise();

  private HugePages() {}

  private static Optional<MethodHandle> madvise() {
    if (!"Linux".equals(System.getProperty("os.name"))) {
      return Optional.empty();
    }
    Linker linker = Linker.nativeLinker();
    FunctionDescriptor signature =
        FunctionDescriptor.of(
            ValueLayout.JAVA_INT,
            ValueLayout.JAVA_LONG,
            ValueLayout.JAVA_LONG,
            ValueLayout.JAVA_INT);
    return linker
        .defaultLookup()
        .find("madvise")
        .map(call -> linker.downcallHandle(call, signature));
  }

  /// It is only advice: a kernel that declines it leaves the memory as usable as before.
  static void advise(long address, long bytes) {
    long start = (address + PAGE_BYTES - 1) & -PAGE_BYTES;
    long end = (address + bytes) & -PAGE_BYTES;
    if (MADVISE.isPresent() && end > start) {
      try {
        MADVISE.get().invoke(start, end - start, MADV_HUGEPAGE);
      } catch (Throwable e) {
        throw new IllegalStateException("madvise could not be called", e);
      }
    }
  }
}
