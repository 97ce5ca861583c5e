/// How a reader of this project and the query that it feeds spare each other work.
@NullMarked
package dev.arrayfuse.internal.columnar.scan;

import org.jspecify.annotations.NullMarked;
