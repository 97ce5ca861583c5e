/// Replaces the instructions at the end of a loop with generated loops, for as long as the data
/// keeps to their assumptions.
@NullMarked
package dev.arrayfuse.internal.cpu.region;

import org.jspecify.annotations.NullMarked;
