/// Functions that turn values into text or bytes of some format, and back.
@NullMarked
package dev.arrayfuse.internal.expr.function.format;

import org.jspecify.annotations.NullMarked;
