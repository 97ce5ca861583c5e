/// The row-at-a-time reference evaluator, which defines every result and words every error.
@NullMarked
package dev.arrayfuse.internal.expr.eval;

import org.jspecify.annotations.NullMarked;
