/// Columns to Parquet. The caller takes batches apart, and workers encode the column chunks.
@NullMarked
package dev.arrayfuse.internal.io.parquet.write;

import org.jspecify.annotations.NullMarked;
