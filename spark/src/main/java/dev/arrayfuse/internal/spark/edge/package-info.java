/// Copies between Spark's rows and vectors and Arrow's layout, for any type and without boxing.
@NullMarked
package dev.arrayfuse.internal.spark.edge;

import org.jspecify.annotations.NullMarked;
