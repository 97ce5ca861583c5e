/// Arithmetic, bits, rounding, elementary functions and random numbers.
@NullMarked
package dev.arrayfuse.internal.expr.function.number;

import org.jspecify.annotations.NullMarked;
