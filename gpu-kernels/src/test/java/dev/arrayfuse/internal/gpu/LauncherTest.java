package dev.arrayfuse.internal.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.opencl.Signals;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.Tally;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LauncherTest {
  private static final int MEGABYTE = 1 << 20;

  private final KernelDevice device = (KernelDevice) Devices.best();
  private final Launcher launcher = device.driver();
  private final SupportKernels support = SupportKernels.build(launcher, device.target());
  private final SessionPool pool =
      new SessionPool(launcher, new PinnedMemory(launcher.pinnedMemory()));

  @AfterEach
  void freeTheKernels() {
    support.scans().close();
    support.chores().close();
  }

  @Test
  void aHeapKeepsItsContentsAsItGrows() {
    byte[] bytes = new byte[300_001];
    new Random(1).nextBytes(bytes);
    try (Arena arena = Arena.ofShared()) {
      MemorySegment sent = arena.allocate(bytes.length).copyFrom(MemorySegment.ofArray(bytes));
      MemorySegment back = arena.allocate(bytes.length);
      long mismatch =
          pool.use(
              support,
              new Tally(),
              session -> {
                session.reserve(MEGABYTE, MEGABYTE, 0);
                session.upload(sent.address(), session.heap(), 512, bytes.length);
                session.reserve(2 * MEGABYTE, 2 * MEGABYTE, MEGABYTE / 2);
                session.download(512, back.address(), bytes.length);
                session.await();
                return sent.mismatch(back);
              });
      assertEquals(-1, mismatch);
    }
  }

  @Test
  void aKernelThatTheDriverRejectsIsAFailureWithItsLog() {
    String source =
        KernelText.prelude(device.target())
            + "ENTRY void run(NUMBERS) { deliberately_undefined = 1; }";
    String message =
        assertThrows(DeviceException.class, () -> launcher.build(source, "run")).getMessage();
    assertTrue(message.contains("deliberately_undefined"), message);
  }

  @Test
  void aLaunchThatTheDriverRejectsIsAFailure() {
    try (var queue = launcher.openQueue()) {
      var buffer = launcher.newBuffer(MEGABYTE);
      int wrongSize = support.target().groupSize() / 2;
      assertThrows(
          DeviceException.class,
          () -> {
            queue.launch(support.chores(), 1, wrongSize, List.of(buffer, buffer));
            queue.await();
          });
      launcher.free(buffer);
    }
  }

  /// The JVM has one handler for SIGSEGV and SIGPIPE, and LLVM replaces only the first.
  @Test
  @EnabledOnOs(OS.LINUX)
  void aBuildLeavesTheJvmItsSignals() {
    int segv = 11;
    int pipe = 13;
    assertEquals(Signals.action(pipe).get(JAVA_LONG, 0), Signals.action(segv).get(JAVA_LONG, 0));
  }

  @Test
  void aSessionIsReusedUntilItFailsOrThePoolHasNoUser() {
    pool.join();
    Session first = use();
    assertSame(first, use());
    assertThrows(
        DeviceException.class,
        () ->
            pool.use(
                support,
                new Tally(),
                _ -> {
                  throw new DeviceException("lost");
                }));
    Session second = use();
    assertNotSame(first, second);
    pool.leave();
    assertNotSame(second, use());
  }

  private Session use() {
    return pool.use(support, new Tally(), session -> session);
  }
}
