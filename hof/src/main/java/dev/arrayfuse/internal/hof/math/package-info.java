/// Mathematical functions as branch-free kernel operations that give Spark's result bit for bit.
///
/// Spark's `exp`, `ln` and `pow` are `StrictMath`'s, which is specified as the fdlibm algorithms.
/// Their coefficients and the order of their roundings decide the last bit, so no sum or product
/// here may be regrouped or fused.
@NullMarked
package dev.arrayfuse.internal.hof.math;

import org.jspecify.annotations.NullMarked;
