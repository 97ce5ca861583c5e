/// Finds the files of an input, tells their formats, and reads them as one table.
@NullMarked
package dev.arrayfuse.internal.io.input;

import org.jspecify.annotations.NullMarked;
