package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.io.parquet.Bitmaps;

/// The entries from `from` to before `to` of a segment, and their values.
record Stretch(Segment segment, int from, int to, int firstValue, int valueCount) {
  /// The entries with at most that repetition level and at least that definition level.
  long[] matching(int repetition, int definition) {
    long[] defined = segment.definitions().atLeast(definition, from, to);
    return repetition >= segment.repetitions().max()
        ? defined
        : Bitmaps.without(defined, segment.repetitions().atLeast(repetition + 1, from, to));
  }
}
