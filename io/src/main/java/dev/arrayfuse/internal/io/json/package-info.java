/// JSON Lines, on Jackson's streaming parser and generator.
@NullMarked
package dev.arrayfuse.internal.io.json;

import org.jspecify.annotations.NullMarked;
