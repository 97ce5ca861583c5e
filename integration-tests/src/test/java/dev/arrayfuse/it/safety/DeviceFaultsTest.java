package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.gpu.Wrapped;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.gpu.Gpu;
import java.util.List;
import org.apache.arrow.memory.OutOfMemoryException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Faults at each call to a real device, while transfers to and from Arrow's memory are queued.
class DeviceFaultsTest extends FaultFixture {
  private static final List<String> SELECT =
      List.of("s", "filter(transform(a, x -> x + :offset), x -> x % 3 = 0)", "1000 DIV (k % 700)");

  private volatile Runnable hook = () -> {};
  private final Wrapped watched =
      new Wrapped() {
        @Override
        protected void before(Call call) {
          hook.run();
        }
      };

  @BeforeEach
  void needsADevice() {
    Gpu.device();
  }

  @AfterEach
  void nothingStaysOnTheDevice() {
    assertEquals(0, watched.openResources());
  }

  private Projector compile(Backend backend) {
    Options options = complete(Options.defaults().withBackend(backend).withWorkers(2));
    return Projectors.compile(
        schema(),
        null,
        Projectors.resolve(schema(), null, SELECT, options),
        options,
        backend == Backend.GPU ? watched.device() : null);
  }

  private Object expected(Use use) {
    try (Projector cpu = compile(Backend.CPU)) {
      return use.run(cpu, this, allocator);
    }
  }

  /// Each attempt has a new projector, so building, opening and growing fail too.
  private void injectAtEachCall(String kind, Use use, String failure, Runnable fault) {
    Object expected = expected(use);
    inTurn(
        kind,
        trigger -> {
          try (Projector projector = compile(Backend.GPU)) {
            hook = trigger.then(fault);
            Object outcome = withAllocator(() -> {}, own -> use.run(projector, this, own));
            boolean cameTooLate = Thread.interrupted() && outcome.equals(expected);
            assertTrue(
                cameTooLate || outcome.equals(trigger.hasFired() ? failure : expected),
                outcome::toString);
            hook = () -> {};
            assertEquals(expected, use.run(projector, this, allocator));
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void everyCallMayFail(Use use) {
    injectAtEachCall(
        "device call",
        use,
        "DEVICE_FAILED",
        () -> {
          throw new DeviceException("injected");
        });
  }

  @ParameterizedTest
  @EnumSource
  void theCallerMayBeInterruptedAtEveryCall(Use use) {
    injectAtEachCall(
        "interrupt at a device call", use, "INTERRUPTED", Thread.currentThread()::interrupt);
  }

  @ParameterizedTest
  @EnumSource
  void everyAllocationMayBeRefused(Use use) {
    try (Projector projector = compile(Backend.GPU)) {
      injectAtEachAllocation(
          "refused allocation, with a device",
          use,
          projector,
          "OUT_OF_MEMORY",
          () -> {
            throw new OutOfMemoryException("injected");
          });
    }
  }
}
