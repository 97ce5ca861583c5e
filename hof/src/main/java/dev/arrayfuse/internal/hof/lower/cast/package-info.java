/// Lowers casts.
@NullMarked
package dev.arrayfuse.internal.hof.lower.cast;

import org.jspecify.annotations.NullMarked;
