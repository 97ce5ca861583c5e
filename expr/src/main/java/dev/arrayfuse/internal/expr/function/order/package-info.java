/// Spark's order and equality of values, and sorting by it.
@NullMarked
package dev.arrayfuse.internal.expr.function.order;

import org.jspecify.annotations.NullMarked;
