package dev.arrayfuse;

import static dev.arrayfuse.DescribedDevice.FAST_BUS;
import static dev.arrayfuse.DescribedDevice.SLOW_BUS;
import static dev.arrayfuse.DescribedDevice.UNIFIED_MEMORY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.internal.runtime.bind.HeldTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class DeviceChoiceTest extends Fixture {
  private static final Options AUTO = Options.defaults().withWorkers(1);
  private static final Options GPU = AUTO.withBackend(Backend.GPU);
  private static final List<String> LIGHT = List.of("transform(a, x -> x + 1) AS light");
  private static final List<String> HEAVY = List.of("exists(a, x -> exp(ln(x)) > 99.5D) AS heavy");
  private static final List<List<Object>> LARGE = generate(3_000, _ -> 100);

  private static Projector compile(
      Schema schema, List<String> select, Options options, DescribedDevice device) {
    return Projectors.compile(
        schema, null, Projectors.resolve(schema, null, select, options), options, device);
  }

  private boolean runsOnDevice(
      List<String> select, DescribedDevice device, List<List<Object>> rows) {
    try (Projector projector = compile(SCHEMA, select, AUTO, device)) {
      assertEquals(evaluate(select, CPU, rows), evaluate(projector, rows));
      return projector.counters().batches().get(Backend.GPU) > 0;
    }
  }

  @Test
  void aSlowBusPaysOnlyForHeavyWork() {
    assertFalse(runsOnDevice(LIGHT, new DescribedDevice(SLOW_BUS), LARGE));
    assertTrue(runsOnDevice(HEAVY, new DescribedDevice(SLOW_BUS), LARGE));
  }

  @Test
  void aFastBusPaysForLargeBatchesAndUnifiedMemoryForSmallerOnes() {
    List<List<Object>> medium = LARGE.subList(0, 600);
    assertTrue(runsOnDevice(LIGHT, new DescribedDevice(FAST_BUS), LARGE));
    assertFalse(runsOnDevice(LIGHT, new DescribedDevice(FAST_BUS), medium));
    assertTrue(runsOnDevice(LIGHT, new DescribedDevice(UNIFIED_MEMORY), medium));
  }

  @Test
  void aSmallBatchNeitherMeasuresNorBuilds() {
    DescribedDevice device = new DescribedDevice(UNIFIED_MEMORY);
    assertFalse(runsOnDevice(LIGHT, device, LARGE.subList(0, 16)));
    assertEquals(0, device.measured + device.built);
  }

  @Test
  void kernelsAreBuiltOnlyOnceTheyWouldHaveSavedAsLongAsThatTakes() {
    DescribedDevice device = new DescribedDevice(new Device.Speeds(400e9, 400e9, 2e-6, 2e12, 1e-3));
    try (Projector projector = compile(SCHEMA, LIGHT, AUTO, device);
        VectorSchemaRoot batch = batch(SCHEMA, LARGE)) {
      int batches = 0;
      for (; device.built == 0 && batches < 100; batches++) {
        projector.evaluate(batch, allocator).close();
      }
      assertTrue(batches > 2 && batches < 100, batches + " batches");
      projector.evaluate(batch, allocator).close();
      assertEquals(2, projector.counters().batches().get(Backend.GPU));
    }
  }

  @Test
  void processorsOfALikeSpeedShareABatch() {
    DescribedDevice device = new DescribedDevice(new Device.Speeds(40e9, 40e9, 1e-6, 5e12, 0));
    List<List<Object>> rows = generate(20_000, _ -> 100);
    // The device waits until the CPU is sure to have taken some.
    device.beforeRun = () -> LockSupport.parkNanos(200_000_000);
    try (Projector projector = compile(SCHEMA, LIGHT, AUTO.withWorkers(2), device)) {
      assertEquals(evaluate(LIGHT, CPU, rows), evaluate(projector, rows));
    }
    int onDevice = device.batchRows.stream().mapToInt(Integer::intValue).sum();
    assertTrue(onDevice > 0 && onDevice < rows.size(), onDevice + " rows");
  }

  @Test
  void aResidentTablePaysWhereItsUploadWouldNot() {
    List<String> select = List.of("exists(a, x -> x > 99)");
    DescribedDevice device = new DescribedDevice(SLOW_BUS);
    assertFalse(runsOnDevice(select, device, LARGE));
    try (VectorSchemaRoot batch = batch(SCHEMA, LARGE);
        ResidentTable table =
            HeldTable.of(batch, new DictionaryProvider.MapDictionaryProvider(), allocator);
        Projector projector = compile(SCHEMA, select, AUTO, device)) {
      projector.evaluate(table, allocator).close();
      assertEquals(1, projector.counters().batches().get(Backend.GPU));
    }
  }

  @Test
  void aDeviceThatIsNoGpuIsNeverChosen() {
    DescribedDevice device = new DescribedDevice(UNIFIED_MEMORY);
    device.isGpu = false;
    assertFalse(runsOnDevice(HEAVY, device, LARGE));
    assertEquals(0, device.measured + device.built);
  }

  @Test
  void eachLoopIsPlacedByItself() {
    Schema schema = schema("a ARRAY<INT>, b ARRAY<INT>");
    List<String> select =
        List.of(HEAVY.getFirst(), "transform(b, x -> x + 1)", "exists(b, x -> x > 1)");
    DescribedDevice device = new DescribedDevice(SLOW_BUS);
    try (Projector projector = compile(schema, select, AUTO, device);
        VectorSchemaRoot batch =
            batch(schema, LARGE.stream().map(row -> list(row.get(1), row.get(1))).toList())) {
      projector.evaluate(batch, allocator).close();
      projector.evaluate(batch, allocator).close();
      assertEquals(
          Map.of(Backend.GPU, 2L, Backend.CPU, 4L, Backend.REFERENCE, 0L),
          projector.counters().lambdas());
      assertEquals(2, projector.counters().launches());
    }
    assertEquals(List.of(1, 1), List.of(device.built, device.closed));
  }

  @Test
  void explainGivesTheSizeAtWhichTheChoiceChanges() {
    DescribedDevice device = new DescribedDevice(FAST_BUS);
    device.hasDoubles = false;
    String text;
    try (Projector projector =
        compile(SCHEMA, List.of(LIGHT.getFirst(), HEAVY.getFirst()), AUTO, device)) {
      text = projector.explain();
    }
    assertTrue(text.contains("heavy: not eligible, no DOUBLE"), text);
    Matcher size = Pattern.compile("light: eligible, break-even at ([\\d,]+) rows").matcher(text);
    assertTrue(size.find(), text);
    assertEquals(0, device.built);
    int rows = Integer.parseInt(size.group(1).replace(",", ""));
    assertFalse(runsOnDevice(LIGHT, device, LARGE.subList(0, rows - 1)));
    assertTrue(runsOnDevice(LIGHT, device, LARGE.subList(0, rows)));
    try (Projector projector = compile(SCHEMA, LIGHT, AUTO, new DescribedDevice(SLOW_BUS))) {
      assertTrue(projector.explain().contains("light: eligible, but never faster"));
    }
  }

  @Test
  void autoFinishesOnTheCpuWhenTheDeviceFailsAndLogsItOnce() {
    DescribedDevice device = new DescribedDevice(UNIFIED_MEMORY);
    device.fails = true;
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.arrayfuse");
    logger.setFilter(record -> !logged.add(record.getMessage()));
    try (Projector projector = compile(SCHEMA, LIGHT, AUTO, device)) {
      List<List<Object>> expected = evaluate(LIGHT, CPU, LARGE);
      for (int i = 0; i < 5; i++) {
        assertEquals(expected, evaluate(projector, LARGE));
      }
      assertEquals(
          Map.of("the device failed: the device is lost", 3L), projector.counters().fallbacks());
    } finally {
      logger.setFilter(null);
    }
    assertEquals(1, logged.size());
  }

  @Test
  void theGpuBackEndRaisesWhenTheDeviceFails() {
    DescribedDevice device = new DescribedDevice(SLOW_BUS);
    device.fails = true;
    try (Projector projector = compile(SCHEMA, LIGHT, GPU, device)) {
      assertFails("DEVICE_FAILED", () -> evaluate(projector, LARGE));
    }
  }

  @Test
  void aBatchTooLargeForTheDeviceIsSplit() {
    DescribedDevice device = new DescribedDevice(SLOW_BUS);
    device.mostRows = 100;
    List<List<Object>> rows = generate(1_000, row -> row == 999 ? 90_000 : row % 50 - 1);
    try (Projector projector = compile(SCHEMA, ProjectorTest.MIXED, GPU, device)) {
      assertEquals(evaluate(ProjectorTest.MIXED, CPU, rows), evaluate(projector, rows));
      assertEquals(1_000, device.batchRows.stream().mapToInt(Integer::intValue).sum());
      device.mostRows = 0;
      assertFails("DEVICE_FAILED", () -> evaluate(projector, rows));
    }
  }

  @Test
  void onlyTheLambdaThatTheDeviceLacksFallsBack() {
    DescribedDevice device = new DescribedDevice(SLOW_BUS);
    device.hasDoubles = false;
    List<String> select = List.of(LIGHT.getFirst(), HEAVY.getFirst());
    String reason = "`heavy` cannot run on the device: no DOUBLE";
    try (Projector projector = compile(SCHEMA, select, GPU, device)) {
      assertEquals(evaluate(select, CPU, LARGE), evaluate(projector, LARGE));
      assertEquals(Map.of(reason, 1L), projector.counters().fallbacks());
      assertEquals(1, projector.counters().lambdas().get(Backend.GPU));
      assertTrue(projector.explain().contains(reason));
      assertTrue(Projectors.kernelSource(projector, null).endsWith(" inputs"));
    }
    Options strict = GPU.withFallback(false);
    assertFails("UNSUPPORTED_ON_BACKEND", () -> compile(SCHEMA, select, strict, device));
    assertFails(
        "UNSUPPORTED_ON_BACKEND",
        () ->
            compile(SCHEMA, List.of("id"), strict.withFilter("exists(a, x -> x > 0.5D)"), device));
    compile(SCHEMA, List.of(LIGHT.getFirst(), "id * 0.5D"), strict, device).close();
  }

  @Test
  void aStreamMergesSmallBatchesForADevice() throws IOException {
    List<List<Object>> rows = generate(30_000, row -> 90 + row % 20);
    List<String> select = List.of("id", LIGHT.getFirst());
    for (Options options : List.of(GPU, AUTO)) {
      DescribedDevice device = new DescribedDevice(UNIFIED_MEMORY);
      List<List<Object>> actual = new ArrayList<>();
      try (Projector projector = compile(SCHEMA, select, options, device);
          ArrowReader results = projector.stream(new ListReader(this, rows, 50), allocator)) {
        StreamTest.drain(results, actual);
      }
      assertEquals(evaluate(select, CPU, rows), actual);
      assertTrue(Collections.max(device.batchRows) > 4_000, device.batchRows.toString());
    }
  }
}
