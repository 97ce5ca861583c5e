/// Generated Vector API loops, each of which does the work of many primitives in registers. A loop
/// is written for what has been true of the data so far, such as "no nulls, and every `x` within
/// ±1024", so it leaves out the checks that this proves needless.
@NullMarked
package dev.arrayfuse.internal.cpu.fused;

import org.jspecify.annotations.NullMarked;
