/// The function table. [Functions] lists the families, and each package below holds one subject:
/// its entries, in a class such as `StringFunctions`, and their scalar methods.
@NullMarked
package dev.arrayfuse.internal.expr.function;

import org.jspecify.annotations.NullMarked;
