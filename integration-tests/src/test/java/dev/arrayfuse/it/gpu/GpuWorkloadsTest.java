package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.perf.Lineup;
import dev.arrayfuse.internal.perf.Perf;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.Measurement;
import dev.arrayfuse.internal.perf.report.Report;
import dev.arrayfuse.internal.perf.report.Split;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.Workload;
import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.it.workloads.WorkloadsTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GpuWorkloadsTest {
  private static final int BATCHES = 2;

  @BeforeEach
  void needADevice() {
    Gpu.device();
  }

  @ParameterizedTest
  @EnumSource
  void giveThePublishedChecksums(Workload workload) throws IOException {
    WorkloadsTest.assertPublishedChecksums(workload, Backend.GPU);
  }

  @ParameterizedTest
  @MethodSource("dev.arrayfuse.it.gpu.Samples#selectLists")
  void agreeWithTheReferenceOnNullsAndRaggedRows(List<String> select) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Samples.ragged(500, allocator)) {
      assertOnlyOnTheDevice(Gpu.assertAgreesWithReference(batch, select, Gpu.ONLY, allocator));
    }
  }

  @Test
  void theReportSplitsTheDevicesTime() throws IOException {
    try (BufferAllocator allocator = new RootAllocator()) {
      RaceSettings settings =
          new RaceSettings(
              List.of(Workload.INDEXED_TRANSFORMS),
              Scale.of(64),
              Gpu.ONLY,
              1,
              Duration.ZERO,
              allocator,
              _ -> {});
      Report report = Perf.run(settings, new Lineup(List.of(), null, null, null), List.of());
      assertEquals(List.of(), report.mismatches());
      CaseResult result = report.cases().getFirst();
      assertEquals(new Measurement.Loops(1, 1), result.measurements().getFirst().loops());
      assertEquals(
          Devices.bestByLauncher().stream().map(Device::launcher).toList(),
          result.splits().stream().map(Split::launcher).toList());
      for (Split split : result.splits()) {
        assertTrue(split.uploadMs() > 0 && split.kernelsMs() > 0 && split.downloadMs() > 0);
        assertTrue(split.uploadMs() + split.kernelsMs() + split.downloadMs() < split.totalMs());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void explodeOnceAndMoveOnlyInputsAndOutputs(Workload workload) {
    long inputBytes = 0;
    long outputBytes = 0;
    try (BufferAllocator allocator = new RootAllocator();
        Projector projector = Projector.compile(Rows.SCHEMA, workload.select(), Gpu.ONLY)) {
      for (long i = 0; i < BATCHES; i++) {
        try (VectorSchemaRoot batch =
                Rows.DENSE.batch(i * Rows.BATCH_ROWS, Rows.BATCH_ROWS, allocator);
            VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
          for (String column : projector.inputColumns()) {
            inputBytes += bytes(batch.getVector(column));
          }
          for (FieldVector output : result.getFieldVectors()) {
            outputBytes += bytes(output);
          }
        }
      }
      Counters counters = projector.counters();
      assertOnlyOnTheDevice(counters);
      assertEquals(BATCHES, counters.explodes());
      assertEquals(BATCHES, counters.uploads());
      assertWithinFivePercent(inputBytes, counters.bytesUp());
      assertWithinFivePercent(outputBytes, counters.bytesDown());
    }
  }

  private static void assertOnlyOnTheDevice(Counters counters) {
    assertEquals(Map.of(), counters.fallbacks());
    assertTrue(counters.lambdas().getOrDefault(Backend.GPU, 0L) > 0);
    assertEquals(0, counters.lambdas().getOrDefault(Backend.CPU, 0L));
    assertEquals(0, counters.lambdas().getOrDefault(Backend.REFERENCE, 0L));
  }

  private static void assertWithinFivePercent(long expected, long actual) {
    assertEquals(1, (double) actual / expected, 0.05, actual + " bytes for " + expected);
  }

  /// The bytes of the values and offsets. With no nulls, a validity holds nothing.
  private static long bytes(FieldVector vector) {
    if (vector instanceof ListVector lists) {
      return 4L * lists.getValueCount() + bytes(lists.getDataVector());
    }
    return (long) vector.getBufferSize() - Math.ceilDiv(vector.getValueCount(), 8);
  }
}
