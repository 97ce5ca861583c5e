/// Lowers the functions of arrays and maps: indexes, searches, sets, sorts and lookups.
@NullMarked
package dev.arrayfuse.internal.hof.lower.collection;

import org.jspecify.annotations.NullMarked;
