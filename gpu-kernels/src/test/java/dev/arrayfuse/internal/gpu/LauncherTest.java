package dev.arrayfuse.internal.gpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.gpu.opencl.Signals;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LauncherTest {
  private static final int MEGABYTE = 1 << 20;

  private final KernelDevice device = (KernelDevice) Devices.best();

  @Test
  void aHeapKeepsItsContentsAsItGrows() {
    byte[] bytes = new byte[300_001];
    new Random(1).nextBytes(bytes);
    try (Arena arena = Arena.ofConfined();
        Kernels kernels = build("SIGN_RECEIPT();");
        Session session = kernels.open()) {
      MemorySegment sent = arena.allocateFrom(JAVA_BYTE, bytes);
      MemorySegment back = arena.allocate(bytes.length);
      session.grow(MEGABYTE, 0);
      session.upload(sent.address(), 512, bytes.length);
      session.grow(2 * MEGABYTE, MEGABYTE / 2);
      session.download(512, back.address(), bytes.length);
      session.await();
      assertEquals(-1, sent.mismatch(back));
    }
  }

  @Test
  void aKernelThatDoesNotBuildIsABugAndNotAFailedDevice() {
    assertThrows(IllegalStateException.class, () -> launch("deliberately_undefined = 1;"));
  }

  /// The JVM has one handler for SIGSEGV and SIGPIPE, and LLVM replaces only the first.
  @Test
  @EnabledOnOs(OS.LINUX)
  void aBuildLeavesTheJvmItsSignals() {
    launch("SIGN_RECEIPT();");
    int segv = 11;
    int pipe = 13;
    assertEquals(Signals.action(pipe).get(JAVA_LONG, 0), Signals.action(segv).get(JAVA_LONG, 0));
  }

  @Test
  void aSessionIsReusedUntilItFailsOrItsMemoryIsNeeded() {
    SessionPool pool = new SessionPool(1, 3 * MEGABYTE);
    try (Kernels one = build("SIGN_RECEIPT();");
        Kernels other = build("SIGN_RECEIPT();")) {
      Session first = use(pool, one, MEGABYTE);
      use(pool, other, MEGABYTE);
      assertSame(first, use(pool, one, MEGABYTE));

      use(pool, other, 2 * MEGABYTE);
      Session second = use(pool, one, MEGABYTE);
      assertNotSame(first, second);

      assertThrows(
          DeviceException.class,
          () ->
              pool.use(
                  one,
                  _ -> {
                    throw new DeviceException("lost");
                  }));
      assertNotSame(second, use(pool, one, MEGABYTE));
      pool.discard(one);
      pool.discard(other);
    }
  }

  private static Session use(SessionPool pool, Kernels kernels, long bytes) {
    List<Session> used = new ArrayList<>();
    pool.use(
        kernels,
        lease -> {
          lease.reserve(bytes, bytes, 0);
          return used.add(lease.session());
        });
    return used.getFirst();
  }

  private void launch(String body) {
    try (Arena arena = Arena.ofConfined();
        Kernels kernels = build(body);
        Session session = kernels.open()) {
      session.grow(MEGABYTE, 0);
      session.upload(arena.allocate(8).address(), 0, 8);
      session.launch(Session.Kernel.STAGE, 1);
      session.await();
    }
  }

  private Kernels build(String body) {
    return device
        .driver()
        .build(
            KernelText.prelude(device.target()) + "KERNEL(run_stage) { " + body + " }",
            device.target());
  }
}
