package dev.arrayfuse.internal.cpu.lanes;

import java.util.BitSet;

/// What sets the rows of a tile apart from each other. Rows with no element in any loop do not
/// count.
///
/// @param varying a bit for each of a [FoldGroup]'s captures that is not the same in all rows
/// @param ending one for each loop that ends in some row before the longest does
/// @param allValid one for each source that is a validity with no nulls
record RowPattern(BitSet varying, BitSet ending, BitSet allValid) {}
