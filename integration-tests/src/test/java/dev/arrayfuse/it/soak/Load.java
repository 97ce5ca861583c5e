package dev.arrayfuse.it.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.parity.Harness;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.trial.Setup;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.gpu.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// What a busy server does: batches and streams through shared projectors, some streams abandoned,
/// and random projections that are compiled, run once and closed. The reference checks the answers.
final class Load implements AutoCloseable {
  private static final int STREAM_BATCHES = 4;

  private record Shared(Projector projector, VectorSchemaRoot batch, List<?> expected) {}

  private final Backend backend;
  private final @Nullable Device device;
  private final BufferAllocator allocator;
  private final List<VectorSchemaRoot> batches;
  private final List<Projector> projectors = new ArrayList<>();
  private final List<Shared> shared = new ArrayList<>();

  /// A device builds so slowly that all the threads would otherwise be found waiting for it.
  private final Semaphore compilers = new Semaphore(4);

  private final AtomicLong evaluated = new AtomicLong();
  private final AtomicLong streamed = new AtomicLong();
  private final AtomicLong compiled = new AtomicLong();

  Load(Backend backend, @Nullable Device device, BufferAllocator allocator) {
    this.backend = backend;
    this.device = device;
    this.allocator = allocator;
    batches = List.of(Samples.ragged(9, allocator), Samples.ragged(300, allocator));
    Schema schema = batches.getFirst().getSchema();
    for (List<String> select : Samples.selectLists()) {
      Projector projector = compile(schema, select, backend);
      projectors.add(projector);
      try (Projector reference = compile(schema, select, Backend.REFERENCE)) {
        for (VectorSchemaRoot batch : batches) {
          shared.add(new Shared(projector, batch, answer(reference, batch)));
        }
      }
    }
  }

  void step(Random random) throws IOException {
    Shared chosen = shared.get(random.nextInt(shared.size()));
    switch (random.nextInt(10)) {
      case 0, 1 -> {
        if (compilers.tryAcquire()) {
          try {
            compileAndCheck(random.nextLong(), random.nextInt(4) == 0, random.nextInt(3));
          } finally {
            compilers.release();
          }
        }
      }
      case 2 -> assertEquals(chosen.expected.size() * STREAM_BATCHES, stream(chosen, true));
      case 3 -> assertTrue(stream(chosen, false) > 0);
      default -> {
        assertEquals(chosen.expected, answer(chosen.projector, chosen.batch));
        evaluated.incrementAndGet();
      }
    }
  }

  boolean ranOnItsBackend() {
    return projectors.stream().allMatch(each -> each.counters().lambdas().get(backend) > 0);
  }

  String totals() {
    return "%s batches, %s streams, %s new projections".formatted(evaluated, streamed, compiled);
  }

  @Override
  public void close() {
    projectors.forEach(Projector::close);
    batches.forEach(VectorSchemaRoot::close);
  }

  private Projector compile(Schema schema, List<String> select, Backend where) {
    Options options = Options.defaults().withBackend(where).withWorkers(4);
    return Projectors.compile(
        schema, null, Projectors.resolve(schema, null, select, options), options, device);
  }

  private List<?> answer(Projector projector, VectorSchemaRoot batch) {
    try (VectorSchemaRoot result = projector.withRejects(_ -> {}).evaluate(batch, allocator)) {
      return Batches.rows(result);
    }
  }

  /// @param number which of three projections, of which the first has numbers only
  private void compileAndCheck(long seed, boolean failing, int number) {
    int size = failing ? 1 : 3;
    Recipe recipe = new Recipe(seed, 3 * size, size, failing, number, false);
    Setup setup = new Setup(List.of(backend), device, "", false, false);
    assertEquals(List.of(), new Harness(setup, _ -> {}).check(recipe).mismatches());
    compiled.incrementAndGet();
  }

  /// The number of rows that it delivered.
  private int stream(Shared chosen, boolean toTheEnd) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Output output =
        Output.to(bytes, "a stream").format(Format.ARROWS).open(chosen.batch.getSchema(), null)) {
      for (int i = 0; i < STREAM_BATCHES; i++) {
        output.write(chosen.batch, null);
      }
      output.commit();
    }
    int rows = 0;
    try (Input input =
            Input.open(new ByteArrayInputStream(bytes.toByteArray()), "a stream", null, allocator);
        ArrowReader results =
            chosen.projector.withRejects(_ -> {}).stream(input.read(), allocator)) {
      while ((toTheEnd || rows == 0) && results.loadNextBatch()) {
        rows += results.getVectorSchemaRoot().getRowCount();
      }
    }
    streamed.incrementAndGet();
    return rows;
  }
}
