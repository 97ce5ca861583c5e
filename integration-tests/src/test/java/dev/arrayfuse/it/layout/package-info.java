/// The same answers from every Arrow layout, and clear errors from malformed ones.
@NullMarked
package dev.arrayfuse.it.layout;

import org.jspecify.annotations.NullMarked;
