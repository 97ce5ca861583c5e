/// Turns text into typed expressions, with Spark's name resolution and type coercion.
///
/// [dev.arrayfuse.internal.expr.resolve.Resolver] runs two steps. `Binder` types the syntax tree as
/// Spark's analyzer would. `Simplifier` folds constants and makes those of Spark's rewrites that
/// decide whether an error is raised.
@NullMarked
package dev.arrayfuse.internal.expr.resolve;

import org.jspecify.annotations.NullMarked;
