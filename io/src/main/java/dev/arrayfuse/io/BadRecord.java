package dev.arrayfuse.io;

/// A record of JSON Lines or CSV that cannot be parsed, or has a value that does not fit its
/// column.
///
/// @param line where it starts in the file, from 1
/// @param text the record
/// @param error what reading would have raised
public record BadRecord(String file, long line, String text, FileException error) {}
