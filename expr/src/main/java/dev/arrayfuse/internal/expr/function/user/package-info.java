/// Users' functions.
@NullMarked
package dev.arrayfuse.internal.expr.function.user;

import org.jspecify.annotations.NullMarked;
