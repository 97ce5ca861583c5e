/// Strings and binary values.
@NullMarked
package dev.arrayfuse.internal.expr.function.text;

import org.jspecify.annotations.NullMarked;
