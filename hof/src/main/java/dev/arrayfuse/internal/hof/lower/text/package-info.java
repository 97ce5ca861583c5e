/// Lowers strings and binaries.
@NullMarked
package dev.arrayfuse.internal.hof.lower.text;

import org.jspecify.annotations.NullMarked;
