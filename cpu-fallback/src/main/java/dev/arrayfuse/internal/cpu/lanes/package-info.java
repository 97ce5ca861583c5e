/// Runs ordered folds with a row in each SIMD lane, so that every row still adds in its own order.
@NullMarked
package dev.arrayfuse.internal.cpu.lanes;

import org.jspecify.annotations.NullMarked;
