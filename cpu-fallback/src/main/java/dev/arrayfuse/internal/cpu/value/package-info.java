/// The instructions that fill a register, one for each kind of node in the IR.
@NullMarked
package dev.arrayfuse.internal.cpu.value;

import org.jspecify.annotations.NullMarked;
