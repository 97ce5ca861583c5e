/// Turns a resolved projection into programs of fused loops.
@NullMarked
package dev.arrayfuse.internal.hof.plan;

import org.jspecify.annotations.NullMarked;
