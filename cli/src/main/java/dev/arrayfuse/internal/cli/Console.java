package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.io.Condition;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// The three standard streams.
///
/// @param isTerminal tells by a stream's descriptor
/// @param descriptors the folder in which each stream has a name, if there is one
record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    IntPredicate isTerminal,
    @Nullable Path descriptors) {
  static final int IN = 0;
  static final int OUT = 1;
  static final int ERR = 2;
  static final String IN_NAME = "standard input";
  static final String OUT_NAME = "standard output";

  static Console ofProcess(PrintStream err) {
    return new Console(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        err,
        Console::isatty,
        Path.of("/dev/fd"));
  }

  /// Whether the argument stands for standard input or output.
  static boolean isStandard(Path argument) {
    return argument.toString().equals("-");
  }

  /// A path to whatever the shell connected the stream to.
  Optional<Path> pathOf(int descriptor) {
    return Optional.ofNullable(descriptors).map(all -> all.resolve(Integer.toString(descriptor)));
  }

  /// Writes to standard output in UTF-8, and ends the last line.
  void print(String text) {
    try {
      out.write((text.endsWith("\n") ? text : text + "\n").getBytes(StandardCharsets.UTF_8));
      out.flush();
    } catch (IOException e) {
      throw Condition.writeFailure(OUT_NAME, e);
    }
  }

  /// `System.console()` tells only whether both standard input and output are terminals.
  private static boolean isatty(int descriptor) {
    Linker linker = Linker.nativeLinker();
    Optional<MemorySegment> function = linker.defaultLookup().find("isatty");
    if (function.isEmpty()) {
      return false;
    }
    FunctionDescriptor type = FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
    try {
      return (int) linker.downcallHandle(function.get(), type).invokeExact(descriptor) == 1;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call isatty", e);
    }
  }
}
