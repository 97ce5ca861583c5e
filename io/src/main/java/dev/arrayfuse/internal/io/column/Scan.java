package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.io.Workers;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/// What is wanted of one file.
///
/// @param columns ascending positions in its schema
/// @param workers for any work that the reader needs done before it can cut
public record Scan(List<Integer> columns, BufferAllocator allocator, Workers workers) {}
