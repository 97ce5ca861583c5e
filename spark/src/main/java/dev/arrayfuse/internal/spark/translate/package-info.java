/// Translates Catalyst's resolved and optimized expressions to ArrayFuse's. Start at [Translator].
///
/// Spark's analyzer has spelled out every cast and its optimizer has decided what is evaluated, so
/// nothing is coerced or simplified here. Each node's type is checked against Catalyst's.
@NullMarked
package dev.arrayfuse.internal.spark.translate;

import org.jspecify.annotations.NullMarked;
