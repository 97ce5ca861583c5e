package dev.arrayfuse.it.workloads;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/// Times the workloads on the CPU: from batches in memory, it computes all outputs and drops them.
/// Every round runs every case once, and the least time of each is printed. `docs/performance.md`
/// has the command.
public final class Benchmark {
  private static final int ROWS = Integer.getInteger("benchmark.rows", 2_000_000);
  private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 7);

  /// A program to compare with. It takes the rows and the batch size, and prints each workload's
  /// name and time.
  private static final String YARDSTICK = System.getProperty("benchmark.yardstick", "");

  private final BufferAllocator allocator;
  private final Map<String, Projector> projectors = new LinkedHashMap<>();
  private final Map<String, Map<String, Double>> milliseconds = new LinkedHashMap<>();

  private Benchmark(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  public static void main(String[] arguments) throws IOException {
    Map<Rows, List<VectorSchemaRoot>> inputs = new LinkedHashMap<>();
    try (BufferAllocator allocator = new RootAllocator()) {
      for (Rows data : Rows.values()) {
        List<VectorSchemaRoot> batches = new ArrayList<>();
        for (int first = 0; first < ROWS; first += Checksum.BATCH_ROWS) {
          batches.add(data.batch(first, Math.min(Checksum.BATCH_ROWS, ROWS - first), allocator));
        }
        inputs.put(data, batches);
      }
      Benchmark benchmark = new Benchmark(allocator);
      for (int round = 0; round < ROUNDS; round++) {
        benchmark.round(inputs);
      }
      benchmark.print();
      benchmark.projectors.values().forEach(Projector::close);
      inputs.values().forEach(batches -> batches.forEach(VectorSchemaRoot::close));
    }
  }

  private void round(Map<Rows, List<VectorSchemaRoot>> inputs) throws IOException {
    for (int workers = 1; workers <= 2; workers++) {
      if (!YARDSTICK.isEmpty()) {
        yardstick(workers);
      }
      for (Workload workload : Workload.values()) {
        Options options = Options.defaults().withBackend(Backend.CPU).withWorkers(workers);
        Projector projector =
            projectors.computeIfAbsent(
                workload + " " + workers,
                _ -> Projector.compile(Rows.SCHEMA, workload.select(), options));
        for (Rows data : workers == 1 ? List.of(Rows.values()) : List.of(Rows.DENSE, Rows.SKEWED)) {
          time(projector, inputs.get(data), data + ", " + workers, workload);
        }
      }
    }
  }

  private void time(
      Projector projector, List<VectorSchemaRoot> batches, String how, Workload workload)
      throws IOException {
    long start = System.nanoTime();
    batches.forEach(batch -> projector.evaluate(batch, allocator).close());
    long middle = System.nanoTime();
    try (ArrowReader results = projector.stream(new Replayer(batches, allocator), allocator)) {
      while (results.loadNextBatch()) {}
    }
    note("evaluate, " + how, workload.toString(), (middle - start) / 1e6);
    note("stream, " + how, workload.toString(), (System.nanoTime() - middle) / 1e6);
  }

  private void yardstick(int threads) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(YARDSTICK, String.valueOf(ROWS), String.valueOf(Checksum.BATCH_ROWS));
    command.environment().put("OMP_NUM_THREADS", String.valueOf(threads));
    new String(command.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(
            fields ->
                note("yardstick, DENSE, " + threads, fields[0], Double.parseDouble(fields[1])));
  }

  private void note(String how, String workload, double time) {
    milliseconds.computeIfAbsent(how, _ -> new LinkedHashMap<>()).merge(workload, time, Math::min);
  }

  private void print() {
    System.out.printf("%-24s", "ms: call, rows, threads");
    List.of(Workload.values()).forEach(workload -> System.out.printf("%27s", workload));
    milliseconds.forEach(
        (how, times) -> {
          System.out.printf("%n%-24s", how);
          times.values().forEach(time -> System.out.printf("%27.0f", time));
        });
    System.out.println();
  }

  /// Reads batches that are in memory, with no copy.
  private static final class Replayer extends ArrowReader {
    private final Iterator<VectorSchemaRoot> batches;

    Replayer(List<VectorSchemaRoot> batches, BufferAllocator allocator) {
      super(allocator);
      this.batches = batches.iterator();
    }

    @Override
    public boolean loadNextBatch() throws IOException {
      if (!batches.hasNext()) {
        return false;
      }
      try (ArrowRecordBatch batch =
          new VectorUnloader(
                  batches.next(), /* includeNullCount= */ false, /* alignBuffers= */ true)
              .getRecordBatch()) {
        new VectorLoader(getVectorSchemaRoot()).load(batch);
      }
      return true;
    }

    @Override
    public long bytesRead() {
      return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected Schema readSchema() {
      return Rows.SCHEMA;
    }
  }
}
