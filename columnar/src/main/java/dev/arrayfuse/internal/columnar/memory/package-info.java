/// Native memory: unchecked access by address, and the pool that recycles it.
@NullMarked
package dev.arrayfuse.internal.columnar.memory;

import org.jspecify.annotations.NullMarked;
