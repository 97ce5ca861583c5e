package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Value;

/// A value that depends only on which entry of a dictionary a string is.
///
/// @param code the entry's index
/// @param slot that of the table of the values for all entries
public record Coded(ConstantInput.Entries entries, Value code, int slot) {}
