/// Comparisons, conditionals, and calls that raise or catch an error.
@NullMarked
package dev.arrayfuse.internal.expr.function.logic;

import org.jspecify.annotations.NullMarked;
