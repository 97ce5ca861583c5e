package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.hof.ir.Source;

/// A table that was built before the run, as the buffers of one slot. Many threads may read it at
/// once.
public sealed interface Table permits KeyTable, LookupTable, EntryTable {
  /// The first step of an input's path. This one leads to the `I64` words of the [Chains].
  int WORDS = 0;

  /// To one `I32`: the index of the first null key, or none.
  int FIRST_NULL = 1;

  /// To an `I32` at the index of each key of a [LookupTable]: how many values it has.
  int MATCHES = 2;

  /// To the column of a [LookupTable]'s values, in which those of one key follow each other.
  int VALUES = 3;

  /// To a `BIT` for each value of an [EntryTable], which is set where it has failed.
  int FAILED = 4;

  /// To the column of a [LookupTable]'s keys, one beside each value, if they are strings.
  int KEYS = 5;

  /// To the words of a [Chains] of those keys' [Fingerprints].
  int FINGERPRINTS = 6;

  InputBuffer buffer(Source.Input input);
}
