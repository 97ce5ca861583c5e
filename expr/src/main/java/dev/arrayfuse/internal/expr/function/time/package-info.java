/// Dates, timestamps and intervals.
@NullMarked
package dev.arrayfuse.internal.expr.function.time;

import org.jspecify.annotations.NullMarked;
