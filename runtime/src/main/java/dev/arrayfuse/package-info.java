/// Evaluates a Spark SQL select list over Apache Arrow batches. Start with [Projector].
@NullMarked
package dev.arrayfuse;

import org.jspecify.annotations.NullMarked;
