/// Hash functions.
@NullMarked
package dev.arrayfuse.internal.expr.function.hash;

import org.jspecify.annotations.NullMarked;
