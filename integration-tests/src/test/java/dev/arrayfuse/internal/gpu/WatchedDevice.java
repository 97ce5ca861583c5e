package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/// The best device, with a hook before each call that can fail. It builds each source only once.
public final class WatchedDevice implements AutoCloseable {
  private static final Set<String> FALLIBLE =
      Set.of("grow", "upload", "download", "launch", "await");

  private final Map<String, Kernels> built = new ConcurrentHashMap<>();
  private final AtomicInteger open = new AtomicInteger();
  private volatile Runnable hook = () -> {};

  public void beforeEachCall(Runnable action) {
    hook = action;
  }

  /// The kernels and sessions that were never closed.
  public int openResources() {
    return open.get();
  }

  public Device device() {
    Launcher real = ((KernelDevice) Devices.discover().devices().getFirst()).driver();
    return new KernelDevice(
        new Launcher() {
          @Override
          public Traits traits() {
            return real.traits();
          }

          @Override
          public Kernels build(String source, KernelTarget target) {
            hook.run();
            return watch(built.computeIfAbsent(source, _ -> real.build(source, target)));
          }
        });
  }

  private Kernels watch(Kernels real) {
    open.incrementAndGet();
    return new Kernels() {
      @Override
      public Session open() {
        hook.run();
        return watch(real.open());
      }

      @Override
      public void close() {
        open.decrementAndGet();
      }
    };
  }

  private Session watch(Session real) {
    open.incrementAndGet();
    return (Session)
        Proxy.newProxyInstance(
            Session.class.getClassLoader(),
            new Class<?>[] {Session.class},
            (_, method, arguments) -> {
              if (FALLIBLE.contains(method.getName())) {
                hook.run();
              } else if (method.getName().equals("close")) {
                open.decrementAndGet();
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  @Override
  public void close() {
    built.values().forEach(Kernels::close);
  }
}
