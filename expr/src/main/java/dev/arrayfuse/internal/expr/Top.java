package dev.arrayfuse.internal.expr;

import java.util.List;

/// Only the first rows of the result in some order: `ORDER BY keys LIMIT rows`.
///
/// @param shown how many columns the result has. Any after them are only keys.
/// @param text the keys as they were written
public record Top(long rows, List<Key> keys, int shown, String text) {
  /// One key, which is a column of the result.
  public record Key(int column, boolean isDescending, boolean hasNullsFirst) {}

  public boolean isKey(int column) {
    return keys.stream().anyMatch(key -> key.column() == column);
  }
}
