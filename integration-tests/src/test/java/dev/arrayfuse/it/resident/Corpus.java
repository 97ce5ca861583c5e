package dev.arrayfuse.it.resident;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import dev.arrayfuse.it.gpu.Gpu;
import dev.arrayfuse.it.safety.BatchesReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Tables and questions for the tests of this package.
final class Corpus {
  static final int DIMENSIONS = 40;
  static final List<String> NEAREST =
      List.of("id", "vector_inner_product(v, :q) AS score", "upper(tag) AS tag");
  static final Options BEST_TEN =
      Options.defaults().withParameter("q", "ARRAY<FLOAT>").withTop(10, "score DESC");

  private Corpus() {}

  /// A few of the vectors are null.
  static Table embeddings(int rows) {
    Random random = new Random(rows);
    List<List<Object>> values = new ArrayList<>();
    for (int id = 0; id < rows; id++) {
      values.add(Arrays.asList(id, id % 97 == 5 ? null : vector(random), "tag" + id % 7));
    }
    return new Table(Ddl.schema("id INT, v ARRAY<FLOAT>, tag STRING"), values);
  }

  static Map<String, Object> query(int seed) {
    return Map.of("q", vector(new Random(seed)));
  }

  private static List<Float> vector(Random random) {
    return Stream.generate(() -> random.nextFloat() - 0.5f).limit(DIMENSIONS).toList();
  }

  /// The table's rows in batches of that many.
  static ArrowReader reader(Table table, int batchRows, BufferAllocator allocator) {
    List<VectorSchemaRoot> batches = new ArrayList<>();
    for (int from = 0; from == 0 || from < table.rows().size(); from += batchRows) {
      batches.add(
          Batches.build(
              new Table(
                  table.columns(),
                  table.rows().subList(from, Math.min(table.rows().size(), from + batchRows))),
              allocator));
    }
    return new BatchesReader(batches, allocator) {
      @Override
      protected void closeReadSource() {
        batches.forEach(VectorSchemaRoot::close);
      }
    };
  }

  static ResidentTable load(Table table, BufferAllocator allocator) throws IOException {
    try (ArrowReader reader = reader(table, 700, allocator)) {
      return ResidentTable.load(reader, allocator);
    }
  }

  static Options on(Backend backend, Options options) {
    if (backend == Backend.GPU) {
      Gpu.device();
    }
    return options.withBackend(backend);
  }

  /// Closes the result.
  static List<List<Object>> rows(VectorSchemaRoot result) {
    try (result) {
      return Batches.rows(result);
    }
  }

  static List<List<Object>> rows(ArrowReader results) throws IOException {
    try (results) {
      List<List<Object>> rows = new ArrayList<>();
      while (results.loadNextBatch()) {
        rows.addAll(Batches.rows(results.getVectorSchemaRoot()));
      }
      return rows;
    }
  }

  /// What the reference gives for the table as one ordinary batch.
  static List<List<Object>> expected(
      Table table, List<String> select, Options options, Map<String, ?> parameters) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator);
        Projector reference =
            Projector.compile(batch.getSchema(), select, options.withBackend(Backend.REFERENCE))) {
      return rows(reference.bind(parameters).evaluate(batch, allocator));
    }
  }
}
