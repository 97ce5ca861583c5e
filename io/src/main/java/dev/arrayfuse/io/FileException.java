package dev.arrayfuse.io;

import org.jspecify.annotations.Nullable;

/// A file that cannot be read or written. The message starts with `[CONDITION]`, names the file and
/// the cause, has no control characters, and is meant to be shown as it is.
///
/// | Condition | Meaning |
/// | --- | --- |
/// | `PATH_NOT_FOUND` | An input, or an output's folder, does not exist |
/// | `FAILED_READ_FILE` | An input is truncated, corrupt, unreadable or of no known format |
/// | `UNABLE_TO_INFER_SCHEMA` | An input is empty, and no schema was given |
/// | `MALFORMED_RECORD_IN_PARSING` | Bad JSON or CSV, or a value of theirs that does not fit its column |
/// | `SCHEMA_CHANGED` | A later row does not bear out [Input.Builder#guessSchema] |
/// | `CANNOT_MERGE_SCHEMAS` | Two files give one column types that do not go together |
/// | `SCHEMA_MISMATCH` | An Arrow or Parquet file does not fit the given schema |
/// | `CONFLICTING_PARTITION_COLUMN_NAMES` | A folder is partitioned in two ways |
/// | `UNSUPPORTED_TABLE_FORMAT` | A folder is a Delta Lake, Hudi or Iceberg table |
/// | `COLUMN_NOT_FOUND` | A column that was asked for does not exist |
/// | `COLUMN_ALREADY_EXISTS` | Two columns share a name where that cannot be |
/// | `UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE` | The format cannot hold a column's type |
/// | `INVALID_OUTPUT_OPTION` | The output's format is unknown, or lacks that compression |
/// | `INVALID_PARTITION_COLUMN_DATA_TYPE` | A column of that type cannot name a folder |
/// | `ALL_PARTITION_COLUMNS_NOT_ALLOWED` | No column would be left for the files |
/// | `UNSUPPORTED_OVERWRITE.PATH` | The output is also an input, or is a folder with other data |
/// | `FAILED_WRITE_FILE` | The output cannot be written: a full disk, no permission, a bad value |
/// | `BROKEN_PIPE` | Whoever read the output has stopped, as `head` does |
public final class FileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;

  /// Makes an exception whose message is `[condition] detail`.
  public FileException(String condition, String detail, @Nullable Throwable cause) {
    super("[" + condition + "] " + detail, cause);
    this.condition = condition;
  }

  /// The name of the error: Spark's, where Spark has one.
  public String condition() {
    return condition;
  }
}
