/// Spark as the judge of our answers: the recorded cases inside Spark, and random projections.
@NullMarked
package dev.arrayfuse.internal.spark.oracle;

import org.jspecify.annotations.NullMarked;
