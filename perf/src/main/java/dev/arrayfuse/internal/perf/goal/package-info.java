/// Measures ArrayFuse against the targets that it is held to.
@NullMarked
package dev.arrayfuse.internal.perf.goal;

import org.jspecify.annotations.NullMarked;
