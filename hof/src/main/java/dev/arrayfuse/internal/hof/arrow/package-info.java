/// Where columns meet expressions: their types, their boxed values, and the buffers that a program
/// reads.
@NullMarked
package dev.arrayfuse.internal.hof.arrow;

import org.jspecify.annotations.NullMarked;
