/// Columns, literals and their order, and the [Toolkit] that a function's lowering is given.
@NullMarked
package dev.arrayfuse.internal.hof.lower.operand;

import org.jspecify.annotations.NullMarked;
