/// Java objects in the IR, and calls of the scalar methods that take and return them.
@NullMarked
package dev.arrayfuse.internal.hof.lower.object;

import org.jspecify.annotations.NullMarked;
