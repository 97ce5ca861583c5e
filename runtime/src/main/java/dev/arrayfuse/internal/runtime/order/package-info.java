/// Chooses the best rows by some keys.
@NullMarked
package dev.arrayfuse.internal.runtime.order;

import org.jspecify.annotations.NullMarked;
