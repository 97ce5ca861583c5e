package dev.arrayfuse.internal.io.parquet.read;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import org.jspecify.annotations.Nullable;

/// Decoded entries of one page: as a rule all of them. It never changes.
///
/// @param rowStarts the entries that start a row of the file
/// @param present the entries that have a value
/// @param values only those that are not null. They may lie in the page, so they live as long as
///   the memory that was given for both.
/// @param rest the page, if it has more entries
@SuppressWarnings("ArrayRecordComponent") // Segments are never compared.
record Segment(
    int entries,
    LevelBits repetitions,
    LevelBits definitions,
    long[] rowStarts,
    long[] present,
    Column values,
    @Nullable Page rest) {}
