/// Parquet to columns. Workers decode pages into segments, one thread cuts those into rows, and
/// workers assemble each cut.
@NullMarked
package dev.arrayfuse.internal.io.parquet.read;

import org.jspecify.annotations.NullMarked;
