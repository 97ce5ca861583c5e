/// Lowers typed expressions to the kernel IR. Spark's rules for nulls and errors live here.
///
/// An array is lowered to a length and a function from an index to an element (see [Elements]). A
/// consumer applies that function to its own loop's index, so producers chain into consumers, and
/// an array that is no output is never built.
///
/// This package walks expressions and lambdas. Each of those below it uses only the ones after it:
/// `cast` and `collection`, `operand`, `text` and `number`, `object`, `value`.
@NullMarked
package dev.arrayfuse.internal.hof.lower;

import org.jspecify.annotations.NullMarked;
