package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.io.Workers;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/// What is wanted of one file.
///
/// @param columns ascending positions in its schema
/// @param demand by those same positions
/// @param workers for any work that the reader needs done before it can cut
public record Scan(
    List<Integer> columns, Demand demand, BufferAllocator allocator, Workers workers) {}
