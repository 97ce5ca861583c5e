package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import java.util.Locale;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;

/// The ways in which ArrayFuse itself is timed.
public enum Variant {
  ARRAYFUSE("ArrayFuse, `evaluate` on each batch"),
  STREAM("ArrayFuse, `stream` over each partition"),
  UNFUSED("ArrayFuse, `evaluate` with `--min-group 0`"),
  CPU("ArrayFuse, `evaluate` with `--backend cpu`"),
  GPU("ArrayFuse, `evaluate` with `--backend gpu`"),
  REFERENCE("ArrayFuse's row-at-a-time reference evaluator");

  private final String description;

  Variant(String description) {
    this.description = description;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public OwnRun prepare(Task task, BufferAllocator allocator) {
    return new OwnRun(task, adjust(task.options()), this == STREAM, null, allocator);
  }

  public Contender contender(BufferAllocator allocator) {
    return new Contender() {
      @Override
      public String name() {
        return label();
      }

      @Override
      public String description() {
        return description;
      }

      @Override
      public Optional<TimedRun> prepare(Task task) {
        return Optional.of(Variant.this.prepare(task, allocator));
      }
    };
  }

  private Options adjust(Options options) {
    return switch (this) {
      case ARRAYFUSE, STREAM -> options;
      case UNFUSED -> options.withMinGroup(0);
      case CPU -> options.withBackend(Backend.CPU);
      case GPU -> options.withBackend(Backend.GPU);
      case REFERENCE -> options.withBackend(Backend.REFERENCE);
    };
  }
}
