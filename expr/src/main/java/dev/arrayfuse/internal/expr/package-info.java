/// Spark SQL's types and typed expressions: what the resolver produces and every evaluator
/// consumes.
@NullMarked
package dev.arrayfuse.internal.expr;

import org.jspecify.annotations.NullMarked;
