package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Replayer;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Numbers;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Embeddings;
import dev.arrayfuse.internal.perf.workload.InputTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;

/// The best ten rows of a resident table of embeddings, for a new vector each time.
final class Neighbours implements AutoCloseable {
  private static final int MANY = 8;
  private static final double MOST_KIB = 64;

  private final RaceSettings settings;
  private final InputTable input;
  private final ResidentTable table;
  private final List<Projector> projectors = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);

  @SuppressWarnings("unused") // It keeps the loads alive.
  private int loaded;

  private Neighbours(RaceSettings settings, InputTable input, ResidentTable table) {
    this.settings = settings;
    this.input = input;
    this.table = table;
  }

  static List<Finding> measure(RaceSettings settings) throws IOException {
    try (InputTable input =
            new Embeddings()
                .dataset(settings.scale())
                .load(settings.scale(), settings.allocator());
        ArrowReader reader = new Replayer(input.batches(), settings.allocator());
        ResidentTable table = ResidentTable.load(reader, settings.allocator());
        Neighbours goal = new Neighbours(settings, input, table)) {
      return goal.findings();
    }
  }

  private List<Finding> findings() throws IOException {
    Projector product = compile("vector_inner_product(v, :q)", 1);
    Projector cosine = compile("vector_cosine_similarity(v, :q)", 1);
    Projector distance = compile("-vector_l2_distance(v, :q)", 1);
    Projector byHand = compile(Embeddings.DOT, 1);
    Projector many =
        compile(
            IntStream.range(0, MANY)
                .mapToObj(i -> "vector_inner_product(v, :" + name(i) + ")")
                .collect(Collectors.joining(", ", "greatest(", ")")),
            MANY);
    double first = ask(product, 1);
    Counters before = product.counters();
    ask(product, 1);
    Counters after = product.counters();
    Runs[] runs =
        settings
            .rounds()
            .alternate(
                this::read,
                () -> ask(product, 1),
                () -> ask(cosine, 1),
                () -> ask(distance, 1),
                () -> ask(byHand, 1),
                () -> ask(many, MANY),
                () -> askBatches(product));
    String subject = "the best 10 of %s rows".formatted(Numbers.count(table.rowCount()));
    String each =
        runs[1].figures().stream()
            .map(Numbers::of)
            .collect(
                Collectors.joining(
                    ", ",
                    "the first query took " + Numbers.of(first) + " ms, and later ones ",
                    ""));
    List<Finding> findings =
        new ArrayList<>(
            List.of(
                Finding.timeRatio(
                    "Resident inner product, over one core's read of the table",
                    subject,
                    runs[1],
                    runs[0],
                    "ms",
                    1.25),
                Finding.timeRatio(
                    "Cosine, over the inner product", subject, runs[2], runs[1], "ms", 1.5),
                Finding.timeRatio(
                    "Distance, over the inner product", subject, runs[3], runs[1], "ms", 1.5),
                Finding.timeRatio(
                    "`aggregate` of `zip_with`, over the inner product",
                    subject,
                    runs[4],
                    runs[1],
                    "ms",
                    1.5),
                Finding.timeRatio(
                    "Eight queries in one projection, over one",
                    subject,
                    runs[5],
                    runs[1],
                    "ms",
                    3),
                Finding.timeRatio(
                    "Inner product of ordinary batches, over one core's read",
                    subject,
                    runs[6],
                    runs[0],
                    "ms",
                    2.5),
                Finding.atMost(
                    "A later query's time, over the first's",
                    subject,
                    runs[1].best() / first,
                    "",
                    1,
                    each)));
    if (after.batches().getOrDefault(Backend.GPU, 0L) > 0) {
      findings.add(
          Finding.atMost(
              "The second query's traffic with the device, either way",
              subject,
              Math.max(after.bytesUp() - before.bytesUp(), after.bytesDown() - before.bytesDown())
                  / 1024.0,
              " KiB",
              MOST_KIB,
              "by the projector's counters"));
    }
    return findings;
  }

  private static String name(int query) {
    return query == 0 ? "q" : "q" + query;
  }

  private Projector compile(String score, int queries) {
    Options options = settings.options().withTop(10, "score DESC");
    for (int i = 0; i < queries; i++) {
      options = options.withParameter(name(i), "ARRAY<FLOAT>");
    }
    projectors.add(Projector.compile(table.schema(), List.of(score + " AS score"), options));
    return projectors.getLast();
  }

  private Map<String, float[]> vectors(int queries) {
    Map<String, float[]> vectors = new HashMap<>();
    for (int query = 0; query < queries; query++) {
      float[] vector = new float[Embeddings.DIMENSIONS];
      for (int i = 0; i < vector.length; i++) {
        vector[i] = random.nextFloat(-1, 1);
      }
      vectors.put(name(query), vector);
    }
    return vectors;
  }

  private double ask(Projector projector, int queries) {
    Map<String, float[]> vectors = vectors(queries);
    long start = System.nanoTime();
    projector.bind(vectors).evaluate(table, settings.allocator()).close();
    return TimedRun.millisSince(start);
  }

  private double askBatches(Projector projector) {
    Map<String, float[]> vectors = vectors(1);
    long start = System.nanoTime();
    Projector bound = projector.bind(vectors);
    input.batches().forEach(batch -> bound.evaluate(batch.root(), settings.allocator()).close());
    return TimedRun.millisSince(start);
  }

  /// Touches each cache line of the vectors. No query on one core can take less.
  private double read() {
    long start = System.nanoTime();
    for (Batch batch : input.batches()) {
      FieldVector floats = batch.root().getVector("v").getChildrenFromFields().getFirst();
      loaded ^=
          touch(
              floats.getDataBufferAddress(),
              floats.getValueCount() / (BlockPool.ALIGNMENT / Float.BYTES));
    }
    return TimedRun.millisSince(start);
  }

  private static int touch(long address, int lines) {
    int bits = 0;
    for (int line = 0; line < lines; line++) {
      bits ^= Native.getInt(Native.bounded(address) + (long) line * BlockPool.ALIGNMENT);
    }
    return bits;
  }

  @Override
  public void close() {
    projectors.forEach(Projector::close);
  }
}
