/// Runs a [PhysicalPlan] on a [RowRange], assembles the outputs, and replays errors.
@NullMarked
package dev.arrayfuse.internal.runtime.exec;

import org.jspecify.annotations.NullMarked;
