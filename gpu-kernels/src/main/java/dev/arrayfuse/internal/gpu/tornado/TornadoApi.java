package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The part of TornadoVM that is called, under its own names.
///
/// Its two back ends have the same methods but no common type, and an SDK may hold either. So each
/// interface here is bound at run time to whichever class answers, and no SDK is needed to build.
final class TornadoApi {
  /// The release whose source this was written against.
  static final String VERSION = "5.2";

  private static final String PROVIDER =
      "uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider";

  interface CoreRuntime {
    int getNumBackends();

    Backend getBackend(int index);
  }

  interface Backend {
    Enum<?> getBackendType();

    int getNumDevices();

    XpuDevice getDevice(int index);
  }

  interface XpuDevice {
    PhysicalDevice getPhysicalDevice();

    DeviceContext getDeviceContext();

    long getMaxGlobalMemory();

    long getMaxAllocMemory();
  }

  interface PhysicalDevice {
    String getDeviceName();
  }

  /// It has a command queue for each pair of a plan's number and a calling thread.
  interface DeviceContext {
    PlatformContext getPlatformContext();

    long getDeviceId();

    CompiledProgram createProgramWithSource(byte[] source, long[] lengths);

    void enqueueWriteBuffer(
        long plan, long buffer, long offset, long bytes, long host, long hostOffset, int[] events);

    void enqueueReadBuffer(
        long plan, long buffer, long offset, long bytes, long host, long hostOffset, int[] events);

    void enqueueNDRangeKernel(
        long plan,
        CompiledKernel kernel,
        int dimensions,
        long[] offset,
        long[] globalSize,
        long[] localSize,
        int[] events);

    /// The CUDA back end waits here, as it does in [#sync].
    void flush(long plan);

    void sync(long plan);

    void reset(long plan);
  }

  interface PlatformContext {
    long getContextId();

    BufferResult createBuffer(long flags, long bytes);

    void releaseBuffer(long buffer);
  }

  /// The platform context of the CUDA back end. Both methods return 0 for success.
  interface CudaContext {
    int registerPinnedMemory(long address, long bytes);

    int unregisterPinnedMemory(long address);
  }

  interface BufferResult {
    long getBuffer();
  }

  interface CompiledProgram {
    void build(String flags);

    Enum<?> getStatus(long device);

    String getBuildLog(long device);

    CompiledKernel clCreateKernel(String entryPoint);

    /// Frees its kernels too.
    void cleanup();
  }

  interface CompiledKernel {
    long getOclKernelID();

    /// Takes the bytes before the buffer's position.
    void setArg(int index, ByteBuffer value);
  }

  private TornadoApi() {}

  /// A back end loads its driver's library by name, and that may be absent.
  static CoreRuntime start() {
    try {
      return bind(
          CoreRuntime.class, Class.forName(PROVIDER).getMethod("getTornadoRuntime").invoke(null));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new DeviceException("TornadoVM could not start (" + rootCause(e) + ")", e);
    }
  }

  static CudaContext asCuda(PlatformContext context) {
    return bind(CudaContext.class, unwrap(context));
  }

  /// @throws DeviceException if the object lacks one of the interface's methods
  static <T> T bind(Class<T> api, Object target) {
    Map<Method, Method> methods = new HashMap<>();
    for (Method declared : api.getMethods()) {
      methods.put(declared, counterpart(declared, target.getClass()));
    }
    return api.cast(
        Proxy.newProxyInstance(
            api.getClassLoader(), new Class<?>[] {api}, new Binding(target, methods)));
  }

  private static Method counterpart(Method declared, Class<?> type) {
    Class<?>[] wanted = declared.getParameterTypes();
    for (Method method : type.getMethods()) {
      Class<?>[] own = method.getParameterTypes();
      if (method.getName().equals(declared.getName())
          && own.length == wanted.length
          && IntStream.range(0, own.length)
              .allMatch(i -> own[i] == wanted[i] || isApi(wanted[i]))) {
        return method;
      }
    }
    throw new DeviceException(
        "TornadoVM's "
            + type.getSimpleName()
            + " has no "
            + declared.getName()
            + " that ArrayFuse can call");
  }

  private static boolean isApi(Class<?> type) {
    return type.getEnclosingClass() == TornadoApi.class;
  }

  private static Object unwrap(Object value) {
    return Proxy.isProxyClass(value.getClass())
            && Proxy.getInvocationHandler(value) instanceof Binding binding
        ? binding.target()
        : value;
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }

  private record Binding(Object target, Map<Method, Method> methods) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method declared, Object @Nullable [] arguments)
        throws IllegalAccessException {
      Object[] unwrapped =
          arguments == null
              ? new Object[0]
              : Arrays.stream(arguments).map(TornadoApi::unwrap).toArray();
      try {
        Object result = methods.getOrDefault(declared, declared).invoke(target, unwrapped);
        if (result == null && isApi(declared.getReturnType())) {
          throw new DeviceException("TornadoVM failed in " + declared.getName());
        }
        return isApi(declared.getReturnType()) ? bind(declared.getReturnType(), result) : result;
      } catch (InvocationTargetException e) {
        throw new DeviceException(
            "TornadoVM failed in " + declared.getName() + " (" + rootCause(e) + ")", e);
      }
    }
  }
}
