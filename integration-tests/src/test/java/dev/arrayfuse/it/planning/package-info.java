/// Expressions that strain the planner and the CPU back end, checked against the reference.
@NullMarked
package dev.arrayfuse.it.planning;

import org.jspecify.annotations.NullMarked;
