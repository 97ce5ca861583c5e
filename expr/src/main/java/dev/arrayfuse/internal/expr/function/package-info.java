/// The function table: each function's signature, null rule and scalar method.
///
/// [Functions] lists the families. A class named for one, such as [StringFunctions], holds its
/// entries, and the scalar methods are in classes such as [Strings], where [Linker] finds them by
/// name.
@NullMarked
package dev.arrayfuse.internal.expr.function;

import org.jspecify.annotations.NullMarked;
