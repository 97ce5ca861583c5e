package dev.arrayfuse.internal.perf.goal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.engine.Dialogue;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

class CrowdingTest {
  @Test
  void aFreshJvmTimesAWorkload() throws IOException {
    try (BufferAllocator allocator = new RootAllocator();
        Dialogue guest =
            Crowding.start(
                new RaceSettings(
                    List.of(),
                    Scale.of(10),
                    Options.defaults(),
                    1,
                    Duration.ZERO,
                    allocator,
                    _ -> {}),
                0)) {
      assertEquals("ready", guest.awaitReply());
      assertTrue(Double.parseDouble(guest.ask("indexed_transforms")) > 0);
    }
  }
}
