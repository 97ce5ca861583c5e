package dev.arrayfuse.internal.gpu.opencl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Keeps drivers from taking the signals that the JVM runs on.
///
/// LLVM installs crash handlers in its first build, and leaves them. But to the JVM a SIGSEGV is a
/// safepoint or a null check, and a SIGQUIT asks for its threads. Once LLVM's handlers are replaced
/// behind its back, it takes them to be in place and installs them no more.
public final class Signals {
  private static final boolean LINUX = System.getProperty("os.name", "").equals("Linux");

  /// Linux's SIGQUIT, SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV and SIGUSR2.
  private static final List<Integer> NEEDED_BY_JVM = List.of(3, 4, 5, 7, 8, 11, 12);

  /// All but SIGKILL and SIGSTOP, which cannot be caught.
  private static final List<Integer> ALL =
      IntStream.range(1, 32).filter(signal -> signal != 9 && signal != 19).boxed().toList();

  /// More than any `struct sigaction`.
  private static final int ACTION_BYTES = 256;

  private static volatile Map<Integer, MemorySegment> ofJvm = Map.of();

  private Signals() {}

  static synchronized void beforeLoadingDrivers() {
    // Unless told not to, PoCL installs a handler for SIGFPE after which Java's `7 / 0` gives 7.
    try (Arena arena = Arena.ofConfined()) {
      call(Libc.SETENV, text("POCL_SIGFPE_HANDLER", arena), text("0", arena), 1);
    }
    if (LINUX && ofJvm.isEmpty()) {
      ofJvm = actions(NEEDED_BY_JVM);
    }
  }

  /// Has each LLVM that a driver has loaded install its handlers now, and replaces them at once, so
  /// that they are not in place for the length of a build.
  static synchronized void afterLoadingDrivers() {
    for (String library : LINUX ? loadedLlvms() : List.<String>of()) {
      SymbolLookup.libraryLookup(library, Arena.global())
          .find("LLVMEnablePrettyStackTrace")
          .ifPresent(Signals::provoke);
    }
  }

  private static void provoke(MemorySegment installer) {
    MethodHandle install =
        Linker.nativeLinker().downcallHandle(installer, FunctionDescriptor.ofVoid());
    Map<Integer, MemorySegment> before = actions(ALL);
    // The first run of each call is slow, so it is made while nothing is at stake.
    restore(ofJvm);
    call(install);
    restore(ofJvm);
    restore(before);
  }

  private static List<String> loadedLlvms() {
    try (Stream<String> mappings =
        Files.lines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
      return mappings
          .filter(line -> line.matches(".*/libLLVM[^/ ]*"))
          .map(line -> line.substring(line.indexOf('/')))
          .distinct()
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  /// Runs a driver's compiler, and then puts the JVM's handlers back, in case it has an LLVM that
  /// is hidden inside it.
  public static <T> T keeping(Supplier<T> build) {
    try {
      return build.get();
    } finally {
      restore(ofJvm);
    }
  }

  /// The signal's `struct sigaction`, which starts with its handler.
  public static MemorySegment action(int signal) {
    MemorySegment action = Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES);
    call(Libc.SIGACTION, signal, MemorySegment.NULL, action);
    return action;
  }

  private static Map<Integer, MemorySegment> actions(List<Integer> signals) {
    return signals.stream().collect(Collectors.toUnmodifiableMap(each -> each, Signals::action));
  }

  private static void restore(Map<Integer, MemorySegment> actions) {
    actions.forEach((signal, action) -> call(Libc.SIGACTION, signal, action, MemorySegment.NULL));
  }

  private static MemorySegment text(String text, Arena arena) {
    byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
    return arena.allocate(bytes.length + 1L).copyFrom(MemorySegment.ofArray(bytes));
  }

  /// Calls a C function that returns nothing, or 0 for success.
  private static void call(MethodHandle function, Object... arguments) {
    Object status;
    try {
      status = function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call the C library", e);
    }
    if (status instanceof Integer code && code != 0) {
      throw new IllegalStateException("the C library refused " + Arrays.toString(arguments));
    }
  }

  private static final class Libc {
    static final MethodHandle SETENV = find("setenv", ADDRESS, ADDRESS, JAVA_INT);
    static final MethodHandle SIGACTION = find("sigaction", JAVA_INT, ADDRESS, ADDRESS);

    private static MethodHandle find(String name, MemoryLayout... parameters) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(
          linker.defaultLookup().find(name).orElseThrow(),
          FunctionDescriptor.of(JAVA_INT, parameters));
    }
  }
}
