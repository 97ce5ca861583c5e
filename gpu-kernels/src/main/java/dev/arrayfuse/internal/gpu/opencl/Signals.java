package dev.arrayfuse.internal.gpu.opencl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/// Keeps drivers from taking the signals that the JVM runs on.
public final class Signals {
  /// Linux's SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV and SIGUSR2.
  private static final List<Integer> NEEDED_BY_JVM = List.of(4, 5, 7, 8, 11, 12);

  /// More than any `struct sigaction`.
  private static final int ACTION_BYTES = 256;

  private static final long GUARD_NANOS = 1_000_000;

  private static volatile Map<Integer, MemorySegment> saved = Map.of();

  private Signals() {}

  /// To be called before a driver is loaded.
  static synchronized void protect(boolean linux) {
    // Unless told not to, PoCL installs a handler for SIGFPE after which Java's `7 / 0` gives 7.
    try (Arena arena = Arena.ofConfined()) {
      Posix.SETENV.call(arena.allocateFrom("POCL_SIGFPE_HANDLER"), arena.allocateFrom("0"), 1);
    }
    if (linux && saved.isEmpty()) {
      saved = NEEDED_BY_JVM.stream().collect(toUnmodifiableMap(each -> each, Signals::action));
    }
  }

  /// Runs a driver's compiler, and puts the JVM's handlers back while it runs.
  ///
  /// LLVM installs crash handlers during a build, and leaves them. But to the JVM a SIGSEGV is a
  /// safepoint or a null check. On one, LLVM deletes the files of any build under way, and a second
  /// at the same moment kills the process. Once its handlers are replaced behind its back, it takes
  /// them to be in place and installs them no more.
  public static <T> T guarding(Supplier<T> build) {
    if (saved.isEmpty()) {
      return build.get();
    }
    Thread guard = Thread.ofPlatform().name("arrayfuse-signals").daemon().start(Signals::guard);
    try {
      return build.get();
    } finally {
      guard.interrupt();
      restore();
    }
  }

  /// The signal's `struct sigaction`, which starts with its handler.
  public static MemorySegment action(int signal) {
    MemorySegment action = Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES);
    Posix.SIGACTION.call(signal, MemorySegment.NULL, action);
    return action;
  }

  private static void guard() {
    while (!Thread.interrupted()) {
      restore();
      LockSupport.parkNanos(GUARD_NANOS);
    }
  }

  private static void restore() {
    saved.forEach((signal, action) -> Posix.SIGACTION.call(signal, action, MemorySegment.NULL));
  }

  /// A function of the C library that returns 0 for success.
  private record Posix(String name, MethodHandle handle) {
    static final Posix SETENV = find("setenv", ADDRESS, ADDRESS, JAVA_INT);
    static final Posix SIGACTION = find("sigaction", JAVA_INT, ADDRESS, ADDRESS);

    private static Posix find(String name, MemoryLayout... parameters) {
      Linker linker = Linker.nativeLinker();
      return new Posix(
          name,
          linker.downcallHandle(
              linker.defaultLookup().findOrThrow(name),
              FunctionDescriptor.of(JAVA_INT, parameters)));
    }

    void call(Object... arguments) {
      int status;
      try {
        status = (int) handle.invokeWithArguments(arguments);
      } catch (Throwable e) {
        throw new IllegalStateException("cannot call " + name, e);
      }
      if (status != 0) {
        throw new IllegalStateException(name + " failed");
      }
    }
  }
}
