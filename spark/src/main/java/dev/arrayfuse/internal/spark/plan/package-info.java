/// Decides what ArrayFuse takes of a physical plan, and rewrites it.
@NullMarked
package dev.arrayfuse.internal.spark.plan;

import org.jspecify.annotations.NullMarked;
