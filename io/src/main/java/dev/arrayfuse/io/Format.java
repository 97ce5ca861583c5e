package dev.arrayfuse.io;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/// A file format. An input's format is told from its content, so only outputs name one.
public enum Format {
  /// The Arrow IPC file format, also known as Feather 2: `.arrow`, `.feather`, `.ipc`,
  /// `.arrow_file`.
  ARROW,
  /// The Arrow IPC stream format: `.arrows`, `.stream`.
  ARROWS,
  /// Apache Parquet: `.parquet`, `.parq`, `.pq`.
  PARQUET,
  /// One JSON object a line: `.jsonl`, `.ndjson`, `.json`, each also with `.gz` or `.zst`.
  JSONL,
  /// The first rows as a table for people to read: `.txt`. It cannot be read back.
  TABLE;

  /// The format that a file's name stands for, in any letter case, if there is one.
  public static Optional<Format> ofName(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.matches("(?s).*\\.(jsonl|ndjson|json)(\\.gz|\\.zst)?")) {
      return Optional.of(JSONL);
    }
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".arrow", ".feather", ".ipc", ".arrow_file" -> Optional.of(ARROW);
      case ".arrows", ".stream" -> Optional.of(ARROWS);
      case ".parquet", ".parq", ".pq" -> Optional.of(PARQUET);
      case ".txt" -> Optional.of(TABLE);
      default -> Optional.empty();
    };
  }
}
