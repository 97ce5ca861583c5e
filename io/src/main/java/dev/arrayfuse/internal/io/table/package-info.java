/// Prints rows as a table for people to read.
@NullMarked
package dev.arrayfuse.internal.io.table;

import org.jspecify.annotations.NullMarked;
