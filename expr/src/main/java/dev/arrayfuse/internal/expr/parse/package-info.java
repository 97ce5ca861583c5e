/// Spark SQL text to syntax trees and types.
@NullMarked
package dev.arrayfuse.internal.expr.parse;

import org.jspecify.annotations.NullMarked;
