package dev.arrayfuse.internal.perf.workload;

import org.apache.arrow.memory.BufferAllocator;

/// Where a case's input comes from.
public interface Dataset {
  /// The caller closes the table.
  Table load(Scale scale, BufferAllocator allocator);
}
