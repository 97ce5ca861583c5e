/// From a schema, texts and options to an immutable [Query].
@NullMarked
package dev.arrayfuse.internal.runtime.compile;

import org.jspecify.annotations.NullMarked;
