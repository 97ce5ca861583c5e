package dev.arrayfuse.internal.columnar.memory;

/// Where a [BlockPool] gets its memory. Any thread may call it.
public interface BlockSource {
  /// The address of that many bytes of garbage, with no alignment promised; 0 if it refuses.
  long allocate(long bytes);

  void free(long address);
}
