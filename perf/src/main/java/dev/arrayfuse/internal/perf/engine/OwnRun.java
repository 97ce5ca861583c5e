package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.Checksummer;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.internal.runtime.place.Profile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// ArrayFuse on one task. It compiles when first used, so that the cold run pays for that.
public final class OwnRun implements TimedRun {
  private final Task task;
  private final Options options;
  private final boolean streams;
  private final @Nullable Device device;
  private final BufferAllocator allocator;
  private @Nullable Projector compiled;
  private @Nullable Projector bound;
  private long resultBytes;

  /// A null device stands for the best there is.
  public OwnRun(
      Task task,
      Options options,
      boolean streams,
      @Nullable Device device,
      BufferAllocator allocator) {
    this.task = task;
    this.options = options;
    this.streams = streams;
    this.device = device;
    this.allocator = allocator;
  }

  /// With the case's arguments bound.
  public Projector projector() {
    if (bound == null) {
      InputTable input = task.input();
      compiled =
          Projectors.compile(
              input.schema(),
              input.dictionaries(),
              task.workload().resolve(input, options),
              options,
              device);
      bound = compiled.bind(task.workload().arguments());
    }
    return bound;
  }

  public Profile profile() {
    return Projectors.profile(projector());
  }

  /// Whether the profile's operator time is a part of the run's. A stream's workers overlap.
  public boolean hasOperatorTime() {
    return !streams || options.workers() == 1;
  }

  @Override
  public double run() throws IOException {
    long start = System.nanoTime();
    pass(_ -> {});
    return TimedRun.millisSince(start);
  }

  /// Evaluates one batch, and drops the result.
  public void evaluate(Batch batch) {
    evaluate(batch, _ -> {});
  }

  public void evaluate(Batch batch, Consumer<VectorSchemaRoot> results) {
    try (VectorSchemaRoot result =
        projector().evaluate(batch.root(), batch.dictionaries(), allocator)) {
      results.accept(result);
    }
  }

  @Override
  public Optional<List<Checksum>> checksums() throws IOException {
    Checksummer sums = new Checksummer(task.types().size());
    resultBytes = 0;
    pass(
        result -> {
          sums.add(result);
          resultBytes += result.getFieldVectors().stream().mapToLong(OwnRun::bytes).sum();
        });
    return Optional.of(sums.checksums());
  }

  /// The size of the input columns that a run uses, and of its results. Follows [#checksums].
  public long bytes() {
    List<String> used = projector().inputColumns();
    return resultBytes
        + task.input().batches().stream()
            .flatMap(batch -> batch.root().getFieldVectors().stream())
            .filter(vector -> used.contains(vector.getName()))
            .mapToLong(OwnRun::bytes)
            .sum();
  }

  private static long bytes(FieldVector vector) {
    return vector.getBufferSize();
  }

  private void pass(Consumer<VectorSchemaRoot> results) throws IOException {
    if (!streams) {
      task.input().batches().forEach(batch -> evaluate(batch, results));
      return;
    }
    for (List<Batch> partition : task.input().partitions()) {
      try (ArrowReader reader = projector().stream(new Replayer(partition, allocator), allocator)) {
        while (reader.loadNextBatch()) {
          results.accept(reader.getVectorSchemaRoot());
        }
      }
    }
  }

  @Override
  public void close() {
    if (compiled != null) {
      compiled.close();
    }
  }
}
