package dev.arrayfuse.internal.cli;

import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;

/// A subcommand whose fields picocli has filled. It has succeeded unless it throws.
interface Verb {
  void execute(Console console, BufferAllocator allocator) throws IOException;
}
