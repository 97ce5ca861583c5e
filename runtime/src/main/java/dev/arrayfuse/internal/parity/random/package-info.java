/// Seeded random projections, as Spark SQL text, and the data to run them on.
///
/// The text is well typed by construction and uses nothing but Spark's syntax, so Spark itself can
/// run it. A function is covered by its signature, through [FunctionRules], or else by a [Rule] of
/// its own. To cover another type, add it to [RandomTypes], [Values], [Literals] and
/// [ColumnWriter]; the rules that take any type then use it.
@NullMarked
package dev.arrayfuse.internal.parity.random;

import org.jspecify.annotations.NullMarked;
