package dev.arrayfuse;

import dev.arrayfuse.internal.expr.Escapes;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// A bad expression, bad data, or a lack of memory or of a device. The message starts with the
/// condition in brackets.
public final class ArrayFuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;
  private final long row;
  private final @Nullable String output;

  /// @param message the cause, without the condition
  public ArrayFuseException(String condition, String message, @Nullable Throwable cause) {
    super(Escapes.lines("[" + condition + "] " + message), cause);
    this.condition = condition;
    this.row = -1;
    this.output = null;
  }

  /// The failure of one row.
  ///
  /// @param output null if it was the row filter that failed
  /// @param cause what a user's function threw, if one did
  public ArrayFuseException(
      String condition,
      String message,
      long row,
      @Nullable String output,
      @Nullable Throwable cause) {
    super(
        Escapes.lines(
            "[%s] %s\n  at row %s, in %s"
                .formatted(
                    condition,
                    message,
                    row,
                    output == null ? "the filter" : "output `" + Escapes.name(output) + "`")),
        cause);
    this.condition = condition;
    this.row = row;
    this.output = output;
  }

  /// Spark's name for the error, such as `DIVIDE_BY_ZERO`, or one of ours where Spark has none.
  public String condition() {
    return condition;
  }

  /// The input row that failed, counted from 0 in the batch or in the whole stream.
  public OptionalLong row() {
    return row < 0 ? OptionalLong.empty() : OptionalLong.of(row);
  }

  /// The name of the output that failed. Empty if no row failed, or if the filter did.
  public Optional<String> output() {
    return Optional.ofNullable(output);
  }
}
