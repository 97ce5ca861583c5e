/// What the scalar and the vector code generators share, and the loading of their classes.
@NullMarked
package dev.arrayfuse.internal.cpu.bytecode;

import org.jspecify.annotations.NullMarked;
