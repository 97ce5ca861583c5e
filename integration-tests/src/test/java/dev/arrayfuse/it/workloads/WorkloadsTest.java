package dev.arrayfuse.it.workloads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.Checksummer;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

public class WorkloadsTest {
  private static final int ROWS = 100_000;

  @ParameterizedTest
  @EnumSource
  void eachIsOneLoop(Workload workload) {
    Plan plan =
        Planner.plan(
            new Resolver(true, ZoneOffset.UTC)
                .resolve(
                    Ddl.schema("id BIGINT, k INT, a ARRAY<INT>"),
                    List.of(),
                    workload.select(),
                    null),
            2);
    List<Loop> loops = plan.part(plan.lowered()).program().rows().inner();
    assertEquals(1, loops.size());
    assertEquals(Set.copyOf(workload.select()), Set.copyOf(loops.getFirst().lambdas()));
  }

  @ParameterizedTest
  @EnumSource
  void theCpuGivesThePublishedChecksums(Workload workload) throws IOException {
    assertPublishedChecksums(workload, Backend.CPU);
  }

  @ParameterizedTest
  @EnumSource
  void theCpuAgreesWithTheReferenceOnEveryShapeOfRows(Workload workload) {
    for (Rows data : Rows.values()) {
      assertEquals(
          checksums(workload, Backend.REFERENCE, data, 1100),
          checksums(workload, Backend.CPU, data, 1100),
          data.name());
    }
  }

  public static void assertPublishedChecksums(Workload workload, Backend backend)
      throws IOException {
    Path file = Path.of(System.getProperty("arrayfuse.root"), "../shared/workload_checksums.json");
    assumeTrue(Files.exists(file), "the published checksums are not beside the checkout");
    JsonNode published =
        new ObjectMapper()
            .readTree(file.toFile())
            .get(String.valueOf(ROWS))
            .get(workload.toString());
    List<Checksum> actual = checksums(workload, backend, Rows.DENSE, ROWS);
    assertEquals(published.size(), actual.size());
    for (int output = 0; output < actual.size(); output++) {
      JsonNode expected = published.get(output);
      String text = workload.select().get(output);
      assertEquals(expected.get("count").asLong(), actual.get(output).count(), text);
      if (expected.get("type").asText().contains("double")) {
        double sum = expected.get("sum").asDouble();
        assertEquals(sum, actual.get(output).doubles(), 1e-9 * Math.abs(sum), text);
      } else {
        assertEquals(expected.get("sum").asLong(), actual.get(output).integers(), text);
      }
    }
  }

  private static List<Checksum> checksums(Workload workload, Backend backend, Rows data, int rows) {
    try (BufferAllocator allocator = new RootAllocator();
        Projector projector =
            Projector.compile(
                Rows.SCHEMA,
                workload.select(),
                Options.defaults().withBackend(backend).withFallback(false));
        InputTable input = data.load(Scale.of(rows), allocator)) {
      Checksummer sums = new Checksummer(workload.select().size());
      for (Batch batch : input.batches()) {
        try (VectorSchemaRoot result = projector.evaluate(batch.root(), allocator)) {
          sums.add(result);
        }
      }
      return sums.checksums();
    }
  }
}
