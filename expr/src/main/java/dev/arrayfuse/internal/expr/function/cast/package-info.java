/// Which casts are allowed, and what they give.
@NullMarked
package dev.arrayfuse.internal.expr.function.cast;

import org.jspecify.annotations.NullMarked;
