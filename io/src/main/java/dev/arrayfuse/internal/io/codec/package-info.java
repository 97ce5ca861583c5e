/// Block compression for Arrow buffers and Parquet pages. Each codec has a class of its own, so
/// that a native library is loaded only for a file that uses it.
@NullMarked
package dev.arrayfuse.internal.io.codec;

import org.jspecify.annotations.NullMarked;
