package dev.arrayfuse.internal.hof.ir;

/// What a [Sink.Arrange] makes of an array's keys. All but `STRINGS` have a list of indexes for
/// [Node.Listed].
public enum Arrangement {
  /// A hash table without the nulls, for [Node.Find]. At each index that it holds, the list has the
  /// first with an equal key.
  TABLE,
  /// The list is a stable order with the nulls first. The next two have them last.
  ASCENDING,
  ASCENDING_NULLS_LAST,
  DESCENDING,
  /// The strings themselves, in order, as a [Routine] takes a list of them.
  STRINGS
}
