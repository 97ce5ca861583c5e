package dev.arrayfuse.internal.perf.workload;

import org.apache.arrow.memory.BufferAllocator;

/// Where a case's input comes from.
public interface TableSource {
  /// The caller closes the table.
  InputTable load(Scale scale, BufferAllocator allocator);
}
