package dev.arrayfuse.io;

/// How an [Output] is compressed.
public enum Compression {
  /// For every format, and the default of all but Parquet.
  NONE,
  /// For Parquet, where it is the default.
  SNAPPY,
  /// For Parquet and JSON Lines.
  GZIP,
  /// For Arrow and Parquet.
  LZ4,
  /// Zstandard, for Arrow, Parquet and JSON Lines.
  ZSTD
}
