/// Lowers arithmetic on integers, floats and decimals.
@NullMarked
package dev.arrayfuse.internal.hof.lower.number;

import org.jspecify.annotations.NullMarked;
