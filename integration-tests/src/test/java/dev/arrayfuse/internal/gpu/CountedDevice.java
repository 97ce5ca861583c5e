package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.hof.backend.Device;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Counts what has been opened on a device and not yet closed.
public final class CountedDevice {
  private final Set<Kernels> programs = ConcurrentHashMap.newKeySet();
  private final Set<Session> sessions = ConcurrentHashMap.newKeySet();

  /// The same device through the same launcher, but counted.
  public Device wrap(Device device) {
    Launcher real = ((KernelDevice) device).driver();
    return new KernelDevice(
        new Wrapped(
            real.traits(),
            (source, target) -> counted(Kernels.class, real.build(source, target), programs)));
  }

  public int programs() {
    return programs.size();
  }

  /// A session has one buffer.
  public int buffers() {
    return sessions.size();
  }

  public long bufferBytes() {
    return sessions.stream().mapToLong(Session::capacity).sum();
  }

  @SuppressWarnings("ReferenceEquality")
  private <T> T counted(Class<T> type, T real, Set<T> open) {
    open.add(real);
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("equals")) {
            return proxy == arguments[0];
          }
          if (method.getName().equals("close")) {
            open.remove(real);
          }
          try {
            Object result = method.invoke(real, arguments);
            return result instanceof Session session
                ? counted(Session.class, session, sessions)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
