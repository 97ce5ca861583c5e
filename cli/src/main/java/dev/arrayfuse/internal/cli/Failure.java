package dev.arrayfuse.internal.cli;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// Why the command stops: one message that starts with `[CONDITION]`, and an exit status.
final class Failure extends RuntimeException {
  static final int FAILED_RUN = 1;
  static final int BAD_COMMAND = 2;
  static final String TRACE_PROPERTY = "arrayfuse.trace";

  private static final long serialVersionUID = 1;

  /// The same command could succeed on another machine or file.
  private static final Set<String> NEVER_THE_COMMAND =
      Set.of(
          "NO_DEVICE",
          "DEVICE_FAILED",
          "OUT_OF_MEMORY",
          "MISSING_JVM_FLAG",
          "PATH_NOT_FOUND",
          "FAILED_WRITE_FILE",
          "BROKEN_PIPE");

  private final String condition;
  private final int status;

  private Failure(String condition, int status, @Nullable String text, @Nullable Throwable cause) {
    super(Escapes.lines(String.valueOf(text)), cause);
    this.condition = condition;
    this.status = status;
  }

  private static Failure worded(
      String condition, int status, @Nullable String detail, @Nullable Throwable cause) {
    return new Failure(condition, status, "[" + condition + "] " + detail, cause);
  }

  static Failure usage(String detail) {
    return badCommand("INVALID_USAGE", detail);
  }

  static Failure badCommand(String condition, String detail) {
    return worded(condition, BAD_COMMAND, detail, null);
  }

  static Failure failedRun(String condition, String detail) {
    return worded(condition, FAILED_RUN, detail, null);
  }

  /// Does work that reads no row, so that what goes wrong in it is the fault of the command.
  static <T extends @Nullable Object> T blamingCommand(Supplier<T> work) {
    try {
      return work.get();
    } catch (ArrayFuseException | SqlException | ColumnException | FileException e) {
      Failure failure = of(e);
      throw NEVER_THE_COMMAND.contains(failure.condition)
          ? failure
          : new Failure(failure.condition, BAD_COMMAND, failure.getMessage(), e);
    }
  }

  static Failure of(Throwable thrown) {
    String message = thrown.getMessage();
    return switch (thrown) {
      case Failure failure -> failure;
      case ArrayFuseException e ->
          new Failure(
              e.condition(),
              e.condition().equals("UNSUPPORTED_ON_BACKEND") ? BAD_COMMAND : FAILED_RUN,
              message,
              e);
      case FileException e -> new Failure(e.condition(), FAILED_RUN, message, e);
      case SqlException e -> worded(e.condition(), FAILED_RUN, message, e);
      case ColumnException e -> worded(e.condition(), FAILED_RUN, message, e);
      case IOException _, UncheckedIOException _ ->
          worded("FAILED_READ_FILE", FAILED_RUN, message, thrown);
      case Stacks.Refused _ -> worded("OUT_OF_MEMORY", FAILED_RUN, message, thrown);
      case OutOfMemoryException _, OutOfMemoryError _ ->
          worded(
              "OUT_OF_MEMORY",
              FAILED_RUN,
              "There is not enough memory (%s). JAVA_OPTS=-Xmx8g sets the size of Java's heap."
                  .formatted(message),
              thrown);
      default ->
          worded(
              "INTERNAL_ERROR",
              FAILED_RUN,
              "%s. This is a bug in ArrayFuse. JAVA_OPTS=-D%s=true shows where it arose."
                  .formatted(thrown, TRACE_PROPERTY),
              thrown);
    };
  }

  int status() {
    return status;
  }

  /// Whether the reader of an output has gone, as `head` does once it has enough.
  boolean isBrokenPipe() {
    return condition.equals("BROKEN_PIPE");
  }

  /// False for a fault of the machine or of ArrayFuse.
  boolean mayDependOnSchema() {
    return !NEVER_THE_COMMAND.contains(condition) && !condition.equals("INTERNAL_ERROR");
  }

  /// The message without its condition.
  static String detail(RuntimeException worded) {
    return String.valueOf(worded.getMessage()).replaceFirst("^\\[.*?] ", "");
  }
}
