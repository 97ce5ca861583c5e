/// Arrays, maps, structs, embeddings and lookup tables.
@NullMarked
package dev.arrayfuse.internal.expr.function.collection;

import org.jspecify.annotations.NullMarked;
