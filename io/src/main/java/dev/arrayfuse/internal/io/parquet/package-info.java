/// Parquet files, a column at a time, on parquet-java's footer classes and encoders.
///
/// parquet-java's own file layer needs Hadoop and hands over one value at a time. So the pages are
/// walked here, and plain and dictionary values are moved in bulk.
@NullMarked
package dev.arrayfuse.internal.io.parquet;

import org.jspecify.annotations.NullMarked;
