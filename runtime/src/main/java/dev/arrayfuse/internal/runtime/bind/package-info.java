/// Java's values, functions, tables and exceptions, to and from those of the engine.
@NullMarked
package dev.arrayfuse.internal.runtime.bind;

import org.jspecify.annotations.NullMarked;
