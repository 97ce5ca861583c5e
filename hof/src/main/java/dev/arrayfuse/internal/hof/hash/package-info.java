/// Hash tables in native memory, and the sort that ranks an array's elements.
///
/// [Chains] is the one table format. Lookup tables and long literals are built once, and the CPU
/// builds a table for each row that is searched many times.
@NullMarked
package dev.arrayfuse.internal.hof.hash;

import org.jspecify.annotations.NullMarked;
