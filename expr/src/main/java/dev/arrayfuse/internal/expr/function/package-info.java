/// The function table: each function's signature, null rule, errors and scalar method.
@NullMarked
package dev.arrayfuse.internal.expr.function;

import org.jspecify.annotations.NullMarked;
