/// What an entry of the function table is made of, and what its rules and methods are given.
@NullMarked
package dev.arrayfuse.internal.expr.function.table;

import org.jspecify.annotations.NullMarked;
