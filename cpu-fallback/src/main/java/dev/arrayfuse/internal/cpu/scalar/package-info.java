/// Scalar loops, written as bytecode: for operations that have no SIMD form, and for ordered folds.
@NullMarked
package dev.arrayfuse.internal.cpu.scalar;

import org.jspecify.annotations.NullMarked;
