package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider;
import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.it.conformance.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

public final class Gpu {
  static final Options ONLY = Options.defaults().withBackend(Backend.GPU).withFallback(false);
  static final String GROUP_SIZE = "arrayfuse.internal.gpu.groupSize";
  static final String MEMORY = "arrayfuse.internal.gpu.memory";

  private static final AtomicBoolean TOLD = new AtomicBoolean();

  private Gpu() {}

  /// The best device. Without one the test is skipped, or fails if one is required.
  public static Device device() {
    DeviceProvider.Discovery found = Devices.discover();
    if (Boolean.getBoolean("arrayfuse.requireDevice")) {
      assertFalse(found.devices().isEmpty(), found.advice());
    }
    if (found.devices().isEmpty() && !TOLD.getAndSet(true)) {
      System.out.println("SKIPPING the tests that need an OpenCL device. " + found.advice());
    }
    assumeFalse(found.devices().isEmpty(), found.advice());
    return found.devices().getFirst();
  }

  /// Compares the device's rows and errors with the reference's, and returns its counters.
  static Counters assertAgreesWithReference(
      VectorSchemaRoot batch, List<String> select, Options options, BufferAllocator allocator) {
    List<Object> actualErrors = new ArrayList<>();
    List<Object> expectedErrors = new ArrayList<>();
    try (Projector gpu = Projector.compile(batch.getSchema(), select, options);
        Projector reference =
            Projector.compile(batch.getSchema(), select, options.withBackend(Backend.REFERENCE));
        VectorSchemaRoot actual = gpu.withRejects(into(actualErrors)).evaluate(batch, allocator);
        VectorSchemaRoot expected =
            reference.withRejects(into(expectedErrors)).evaluate(batch, allocator)) {
      var expectedRows = Batches.rows(expected);
      var actualRows = Batches.rows(actual);
      assertEquals(expectedErrors, actualErrors);
      assertTrue(expectedRows.size() > expectedErrors.size(), "most rows fail");
      assertEquals(expectedRows.size(), actualRows.size());
      for (int row = 0; row < expectedRows.size(); row++) {
        for (int i = 0; i < select.size(); i++) {
          assertEquals(
              expectedRows.get(row).get(i),
              actualRows.get(row).get(i),
              select.get(i) + " in row " + row);
        }
      }
      return gpu.counters();
    }
  }

  private static Consumer<VectorSchemaRoot> into(List<Object> errors) {
    return rejects -> errors.addAll(Batches.rows(rejects));
  }
}
