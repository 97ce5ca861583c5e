package dev.arrayfuse.internal.io;

import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.io.FileException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import org.apache.arrow.memory.OutOfMemoryException;

/// The conditions of [FileException], which documents them.
public enum Condition {
  PATH_NOT_FOUND,
  FAILED_READ_FILE,
  UNABLE_TO_INFER_SCHEMA,
  MALFORMED_RECORD_IN_PARSING,
  SCHEMA_CHANGED,
  CANNOT_MERGE_SCHEMAS,
  SCHEMA_MISMATCH,
  CONFLICTING_PARTITION_COLUMN_NAMES,
  UNSUPPORTED_TABLE_FORMAT,
  COLUMN_NOT_FOUND,
  COLUMN_ALREADY_EXISTS,
  UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE,
  INVALID_OUTPUT_OPTION,
  INVALID_PARTITION_COLUMN_DATA_TYPE,
  ALL_PARTITION_COLUMNS_NOT_ALLOWED,
  UNSUPPORTED_OVERWRITE,
  FAILED_WRITE_FILE,
  BROKEN_PIPE;

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  public FileException error(String format, Object... arguments) {
    String name = this == UNSUPPORTED_OVERWRITE ? name() + ".PATH" : name();
    return new FileException(
        name, Text.escapeControls(String.format(Locale.ROOT, format, arguments)), null);
  }

  /// Words whatever went wrong while a file was read. Unchecked exceptions count, because they are
  /// how Arrow, Parquet and the codecs report bytes that make no sense.
  public static FileException readFailure(String file, Exception cause) {
    return switch (cause) {
      case FileException worded -> worded;
      case NoSuchFileException _ -> PATH_NOT_FOUND.error("Path does not exist: %s", file);
      default -> FAILED_READ_FILE.because("Cannot read " + file, cause);
    };
  }

  public static FileException writeFailure(String file, Exception cause) {
    if (cause instanceof NoSuchFileException) {
      return PATH_NOT_FOUND.error("Cannot write %s: its folder does not exist.", file);
    }
    boolean readerLeft = String.valueOf(cause.getMessage()).contains("Broken pipe");
    return (readerLeft ? BROKEN_PIPE : FAILED_WRITE_FILE).because("Cannot write " + file, cause);
  }

  private FileException because(String what, Exception cause) {
    String message = cause.getMessage();
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          case EOFException _ -> "it is truncated" + (message == null ? "" : " (" + message + ")");
          case OutOfMemoryException _ -> "a batch does not fit the memory limit (" + message + ")";
          case MisfitException misfit -> "a value does not fit its type: " + misfit.reason();
          case ColumnException e when e.isTooLarge() -> String.valueOf(message);
          case IOException _ when message != null -> message;
          case IOException _ -> cause.getClass().getSimpleName();
          default -> "it is corrupt (" + (message == null ? "bad metadata" : message) + ")";
        };
    return new FileException(
        name(), Text.escapeControls(what + ": " + Text.cut(reason, 400) + "."), cause);
  }
}
