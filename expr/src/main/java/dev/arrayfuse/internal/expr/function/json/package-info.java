/// The functions that read and write JSON text, with Jackson as Spark does.
@NullMarked
package dev.arrayfuse.internal.expr.function.json;

import org.jspecify.annotations.NullMarked;
