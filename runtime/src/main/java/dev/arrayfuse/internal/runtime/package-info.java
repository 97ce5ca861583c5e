/// Compiles a projection into stages, chooses where they run, and feeds them batches and streams.
///
/// [Projectors] is the way in. A [Query] is what was compiled. For each [Job], a range of an
/// [Input]'s rows, the [Router] runs the [Stage]s of one [Route], and [Evaluation] turns what they
/// computed into the rows that survive.
@NullMarked
package dev.arrayfuse.internal.runtime;

import org.jspecify.annotations.NullMarked;
