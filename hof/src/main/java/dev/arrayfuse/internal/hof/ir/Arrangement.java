package dev.arrayfuse.internal.hof.ir;

/// What a [Sink.Arrange] makes of an array's keys.
public enum Arrangement {
  /// A hash table without the nulls, for [Node.Find].
  TABLE,
  /// A stable order with the nulls first, for [Node.Ranked]. The next two have them last.
  ASCENDING,
  ASCENDING_NULLS_LAST,
  DESCENDING
}
